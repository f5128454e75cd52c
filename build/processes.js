import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { projectRoot } from './runtime.js';

/**
 * Runs a program in the project's folder, and throws if it fails.
 * @param {string[]} command
 * @param {NodeJS.ProcessEnv} [extraEnv]
 */
export function run([program = '', ...args], extraEnv = {}) {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ...extraEnv };
  const { status, error } = spawnSync(program, args, { cwd: projectRoot, stdio: 'inherit', env });
  if (status !== 0) throw error ?? new Error(`${[program, ...args].join(' ')} failed.`);
}

/** @param {string[]} command */
export function capture([program = '', ...args]) {
  return spawnSync(program, args, { cwd: projectRoot, encoding: 'utf8', maxBuffer: 2 ** 26 }).stdout ?? '';
}

/** @param {string} program */
export function isOnPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}
