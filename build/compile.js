import { dirname } from 'node:path';
import { run } from './processes.js';
import { fallbackFolder } from './runtime.js';

export const ELECTRON_VITE = [process.execPath, 'node_modules/electron-vite/bin/electron-vite.js'];

export function build() {
  run([...ELECTRON_VITE, 'build', '--logLevel', 'warn']);
}

/**
 * The app as a folder under dist/, for this system.
 * @param {string} electron
 */
export function packageFolder(electron) {
  const runtime = electron.startsWith(fallbackFolder) ? [`--config.electronDist=${dirname(electron)}`] : [];
  run([
    process.execPath,
    'node_modules/electron-builder/cli.js',
    '--config',
    'build/electron-builder.yml',
    '--dir',
    ...runtime,
  ]);
}
