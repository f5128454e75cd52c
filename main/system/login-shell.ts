import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const MARK = '\0reprise-environment\0';
const TIMEOUT_MS = 10_000;

/** An app started from the Dock or a launcher lacks what the shell's start-up files export, such as PATH. */
export async function loginEnvironment(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  if (process.platform === 'win32' || !env.SHELL || env.TERM) return env;
  const script = String.raw`printf '\000reprise-environment\000'; /usr/bin/env -0`;
  const asking = promisify(execFile)(env.SHELL, ['-i', '-l', '-c', script], {
    env,
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  asking.child.stdin?.end();
  // A start-up file that fails or hangs leaves the environment as it was.
  const { stdout } = await asking.catch(() => ({ stdout: '' }));
  const assignments = (stdout.split(MARK)[1] ?? '').split('\0').filter((text) => text.includes('='));
  return { ...env, ...Object.fromEntries(assignments.map((text) => text.split(/=(.*)/s, 2))) };
}
