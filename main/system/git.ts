import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { RepriseError } from '../../contract/errors.ts';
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

export interface Git {
  (...args: string[]): Promise<string>;
  bytes(...args: string[]): Promise<Buffer>;
  /** For a command that reads `-z` fields, which can be too many for its arguments. */
  fed(fields: string[], ...args: string[]): Promise<string>;
}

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
  async function run(args: string[], input = ''): Promise<Buffer> {
    if (program === null) throw new RepriseError('git', 'git is not installed.');
    const options = { cwd: directory, env: quiet, timeout: TIMEOUT_MS, maxBuffer: 2 ** 27, windowsHide: true };
    const running = promisify(execFile)(program, ['--no-pager', ...config, ...args], {
      ...options,
      encoding: 'buffer',
    });
    // If git stops reading, its exit says why.
    running.child.stdin?.on('error', () => {}).end(input);
    const { stdout } = await running.catch((error) => {
      throw new RepriseError(
        'git',
        `git failed in ${directory}: ${error.stderr?.toString().trim() || (error.killed ? 'it took over a minute.' : error.code)}`,
      );
    });
    return stdout;
  }
  return Object.assign((...args: string[]) => run(args).then(String), {
    bytes: (...args: string[]) => run(args),
    fed: (fields: string[], ...args: string[]) => run(args, fields.map((field) => `${field}\0`).join('')).then(String),
  });
}

/** The fields of a `-z` listing. */
export const fieldsOf = (listing: string): string[] => listing.split('\0').filter(Boolean);

/** For a listing that is only a help: there are no fields outside a repository. */
export function gitFields(output: Promise<string>): Promise<string[]> {
  return output.then(fieldsOf, () => []);
}

/** Arguments of `git log` for the commits that HEAD gained after a time. A pulled commit can be dated long before. */
export async function commitsGainedSince(git: Git, time: number): Promise<string[]> {
  // Git counts whole seconds, and the one that `time` is in belongs to what came after.
  const before = new Date(time - 1000).toISOString();
  // A reflog that starts later answers with its oldest entry, so dates take over from there.
  return git('rev-list', '--max-count=1', '--first-parent', `--before=${before}`, `HEAD@{${before}}`, '--').then(
    (then) => (then === '' ? [] : [`${then.trim()}..HEAD`]),
    () => [`--since=${new Date(time).toISOString()}`],
  );
}
