import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { findElectron, projectRoot } from '../../build/runtime.js';
import { CLAUDE_FOLDER, type Scratch } from './scratch.ts';

export const ELECTRON = findElectron() ?? '';
/** The installed Node, also where this runs on Electron's. */
export const NODE = process.env.npm_node_execpath ?? process.execPath;
export const COMMAND_LINE = join(projectRoot, 'build', 'reprise.js');
export const CLAUDE = join(CLAUDE_FOLDER, process.platform === 'win32' ? 'claude.exe' : 'claude');

export async function runProgram(
  program: string,
  args: string[],
  env: Record<string, string>,
  cwd: string,
  input = '',
) {
  const child = spawn(program, args, { env, cwd });
  child.stdin.on('error', () => {}).end(input);
  const [bytes, stderr] = await Promise.all([buffer(child.stdout), buffer(child.stderr), once(child, 'exit')]);
  return { code: child.exitCode, bytes, stdout: bytes.toString(), stderr: stderr.toString() };
}

/** The built `reprise` command. */
export function reprise(scratch: Scratch, args: string[], input?: string) {
  return runProgram(NODE, [COMMAND_LINE, ...args], scratch.env, scratch.home, input);
}

/** The same, left running so that it can be killed. */
export function startReprise(scratch: Scratch, args: string[]) {
  const child = spawn(NODE, [COMMAND_LINE, ...args], { env: scratch.env, stdio: 'ignore' });
  return { child, exited: once(child, 'exit') };
}

export async function repriseJson(scratch: Scratch, ...args: string[]) {
  const { code, stdout, stderr } = await reprise(scratch, [...args, '--json']);
  if (code !== 0) throw new Error(`reprise ${args.join(' ')} exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

export async function git(scratch: Scratch, args: string[], cwd = scratch.project): Promise<string> {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main'];
  const { code, stdout, stderr } = await runProgram('git', [...identity, ...args], scratch.env, cwd);
  if (code !== 0) throw new Error(`git ${args.join(' ')}: ${stderr}`);
  return stdout.trim();
}

export async function commitAll(scratch: Scratch, message: string): Promise<void> {
  await git(scratch, ['init', '-q']);
  await git(scratch, ['add', '-A']);
  await git(scratch, ['commit', '-q', '--allow-empty', '-m', message]);
}
