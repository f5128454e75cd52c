import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const projectRoot = join(import.meta.dirname, '..');
export const fallbackFolder = join(projectRoot, '.runtime');

export function electronPackage() {
  const nested = join(projectRoot, 'node_modules', 'electron');
  // npm puts a peer dependency beside a package that is installed in a project.
  return existsSync(nested) ? nested : join(projectRoot, '..', 'electron');
}

/** The Electron executable: the official one if it was downloaded, else the fallback, else null. */
export function findElectron() {
  const official = electronPackage();
  const pathFile = join(official, 'path.txt');
  const candidates = [
    ...(existsSync(pathFile) ? [join(official, 'dist', readFileSync(pathFile, 'utf8'))] : []),
    join(fallbackFolder, 'electron'),
  ];
  return candidates.find((path) => existsSync(path)) ?? null;
}

/** @param {string} electron */
export function windowFlags(electron) {
  return [
    // Chromium will not start its sandbox as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    // The fallback has no GL libraries of its own.
    ...(electron.startsWith(fallbackFolder) ? ['--disable-gpu'] : []),
  ];
}
