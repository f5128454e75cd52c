#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { findElectron, projectRoot, windowFlags } from './runtime.js';

const commandLine = join(projectRoot, 'out', 'main', 'cli.cjs');
if (!existsSync(commandLine)) {
  console.error(`reprise: not built yet. Run "npm run build" in ${projectRoot}`);
  process.exit(1);
}

// After `npm install -g`, the first run fetches Electron.
const electron = findElectron() ?? (await import('./setup.js')).setUpElectron();
const args = process.argv.slice(2);
const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
// The library's SQLite binding needs a newer Node than this script may be running on, so commands run on Electron's.
const child =
  args.length === 0
    ? spawn(electron, [projectRoot, ...windowFlags(electron)], { stdio: 'inherit', env })
    : spawn(electron, [commandLine, ...args], { stdio: 'inherit', env: { ...env, ELECTRON_RUN_AS_NODE: '1' } });

for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']))
  process.on(signal, () => child.kill(signal));
child.on('exit', (code, signal) => process.exit(signal === null ? (code ?? 1) : 128 + constants.signals[signal]));
