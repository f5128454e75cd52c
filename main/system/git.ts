import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findProgram } from './programs.ts';

const TIMEOUT_MS = 60_000;
/** A repository's config can name programs. None may run because Reprise looked at it. */
const INERT = [
  'core.fsmonitor=false',
  'core.hooksPath=/dev/null',
  'log.showSignature=false',
  'protocol.allow=never',
  'gc.auto=0',
  'maintenance.auto=false',
  'submodule.recurse=false',
];

export type Git = (...args: string[]) => Promise<string>;

/** Runs git in a directory. It rejects with git's own message. */
export function gitIn(directory: string, env: NodeJS.ProcessEnv, settings: string[] = [], indexFile?: string): Git {
  const program = findProgram('git', env);
  const own = Object.entries(env).filter(([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE)$/.test(name));
  const quiet = {
    ...Object.fromEntries(own),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
    GIT_INDEX_FILE: indexFile,
  };
  const config = [...INERT, ...settings].flatMap((setting) => ['-c', setting]);
  return async (...args) => {
    if (program === null) throw new Error('git is not installed.');
    const options = { cwd: directory, env: quiet, timeout: TIMEOUT_MS, maxBuffer: 2 ** 27, windowsHide: true };
    return (await promisify(execFile)(program, ['--no-pager', ...config, ...args], options)).stdout;
  };
}

/** The fields of a `-z` listing; none outside a repository. */
export function gitFields(output: Promise<string>): Promise<string[]> {
  return output.then(
    (text) => text.split('\0').filter(Boolean),
    () => [],
  );
}
