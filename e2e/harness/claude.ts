import { randomUUID } from 'node:crypto';
import { mkdirSync, symlinkSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { CLAUDE, runProgram } from './programs.ts';
import { type Scratch, writeFile } from './scratch.ts';
import type { ScriptedApi } from './scripted-api.ts';

const DUMMY_KEY = 'sk-ant-dummy-key-for-the-scripted-api';

/** Puts the CLI from node_modules first on the scratch PATH, signed in to the scripted API and trusting the project. */
export function installClaude(scratch: Scratch, api: ScriptedApi, trusted = [scratch.project]): void {
  const bin = join(scratch.root, 'bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(CLAUDE, join(bin, basename(CLAUDE)));
  Object.assign(scratch.env, {
    PATH: bin + delimiter + scratch.env.PATH,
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

/** One `claude -p` turn in the project. Returns the session's id. */
export async function claudePrint(scratch: Scratch, prompt: string, ...args: string[]): Promise<string> {
  const fresh = args.includes('--resume') ? [] : ['--session-id', randomUUID()];
  const all = ['-p', prompt, '--output-format', 'json', '--permission-mode', 'acceptEdits', ...fresh, ...args];
  const { code, stdout, stderr } = await runProgram(CLAUDE, all, scratch.env, scratch.project);
  if (code !== 0) throw new Error(`claude exited with ${code}: ${stdout}${stderr}`);
  return JSON.parse(stdout).session_id;
}
