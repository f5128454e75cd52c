import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { CLAUDE, runProgram } from './programs.ts';
import { type Scratch, writeFile } from './scratch.ts';
import type { ScriptedApi } from './scripted-api.ts';

const DUMMY_KEY = 'sk-ant-dummy-key-for-the-scripted-api';

/** Signs the scratch machine's CLI in to the scripted API, and has it trust the project. */
export function installClaude(scratch: Scratch, api: ScriptedApi, trusted = [scratch.project]): void {
  Object.assign(scratch.env, {
    ANTHROPIC_API_KEY: DUMMY_KEY,
    ANTHROPIC_BASE_URL: api.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  });
  prepareStore(scratch.store, trusted);
}

export function prepareStore(store: string, trusted: string[]): void {
  const config = {
    hasCompletedOnboarding: true,
    theme: 'dark',
    customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)], rejected: [] },
    projects: Object.fromEntries(trusted.map((folder) => [folder, { hasTrustDialogAccepted: true }])),
  };
  writeFile(join(store, '.claude.json'), JSON.stringify(config));
}

/** Stands in for a terminal that has the session open: a live process with an entry in the store's registry. */
export function holdSession(scratch: Scratch, sessionId: string, entry: object = {}): () => Promise<void> {
  const child = spawn('cat', { env: scratch.env });
  writeFile(
    join(scratch.store, 'sessions', `${child.pid}.json`),
    JSON.stringify({ pid: child.pid, sessionId, kind: 'interactive', status: 'idle', ...entry }),
  );
  const exited = once(child, 'exit');
  return async () => {
    child.kill('SIGKILL');
    await exited;
  };
}

/** One `claude -p` turn in the project. Returns the session's id. */
export async function claudePrint(scratch: Scratch, prompt: string, ...args: string[]): Promise<string> {
  const fresh = args.includes('--resume') ? [] : ['--session-id', randomUUID()];
  const all = ['-p', prompt, '--output-format', 'json', '--permission-mode', 'acceptEdits', ...fresh, ...args];
  const { code, stdout, stderr } = await runProgram(CLAUDE, all, scratch.env, scratch.project);
  if (code !== 0) throw new Error(`claude exited with ${code}: ${stdout}${stderr}`);
  return JSON.parse(stdout).session_id;
}
