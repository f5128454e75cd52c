import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { findElectron, projectRoot, windowFlags } from './runtime.js';

// After `npm install -g`, the first window fetches Electron.
const electron = findElectron() ?? (await import('./setup.js')).setUpElectron();
const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
const child = spawn(electron, [projectRoot, ...windowFlags(electron)], { stdio: 'inherit', env });

for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']))
  process.on(signal, () => child.kill(signal));
child.on('exit', (code, signal) => process.exit(signal === null ? (code ?? 1) : 128 + constants.signals[signal]));
