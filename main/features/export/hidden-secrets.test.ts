// Secrets that the patterns know, in places and shapes where a scan or a rewrite could miss them. All are made up.
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWithClaude } from '../../../e2e/harness/driving.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { commitAll } from '../../../e2e/harness/programs.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

const noise = (seed, length) => hash('sha512', seed).slice(0, length);
const KEY = `sk-ant-api03-${noise('key', 90)}`;
const TOKEN = `ghp_${noise('token', 36)}`;
const BODY = ['a', 'b', 'c', 'd', 'e'].map((seed) => noise(seed, 64));
const PEM = ['-----BEGIN PRIVATE KEY-----', ...BODY, '-----END PRIVATE KEY-----'];

/** Each writes a secret into a transcript, and returns the part of it that must not get out. */
const HIDING_PLACES = {
  'UTF-16 output'(transcript) {
    transcript.bash('cat .env', Buffer.from(`ANTHROPIC_API_KEY=${KEY}\r\n`, 'utf16le').toString());
    return KEY.slice(20);
  },
  'the context lines of an edit'(transcript) {
    const lines = ['-port: 1', '+port: 2', ...PEM.slice(0, 3).map((line) => ` ${line}`)];
    const detail = { originalFile: null, structuredPatch: [{ oldStart: 1, newStart: 1, lines }] };
    transcript.tool('Edit', { file_path: '/p/big.yaml' }, 'Updated.', detail);
    return BODY[0];
  },
  'a cut summary, when its start is mentioned too'(transcript) {
    transcript.reply(`I will use the key ${KEY.slice(0, 24)}...`);
    transcript.bash(`curl ${'-v '.repeat(60)}-H "x-api-key: ${KEY}"`, 'ok');
    return KEY.slice(24, 60);
  },
  'output with a colour code late in it'(transcript) {
    transcript.bash('grep x', `${KEY.slice(0, 25)}\u001b[01;31m${KEY.slice(25, 28)}\u001b[m${KEY.slice(28)}`);
    return KEY.slice(28);
  },
  'the name of a field'(transcript) {
    transcript.tool('mcp__db__set', { keys: { [KEY]: 'admin' } }, 'ok');
    return KEY;
  },
  'a number'(transcript) {
    transcript.tool('mcp__db__set', { password: 48_151_623 }, 'ok');
    return '48151623';
  },
  'the summary of a deeply indented command'(transcript) {
    transcript.bash(`a\n${' '.repeat(18)}`.repeat(28) + TOKEN + 'abc', 'ok');
    return TOKEN.slice(0, 30);
  },
  'the preview of a spilled output'(transcript) {
    const path = writeFile(join(transcript.sidecars, 'tool-results', 'out.txt'), `See ${TOKEN} and more`);
    transcript.tool('Bash', { command: 'dump' }, `<persisted-output>\n${path}\nSee ${TOKEN.slice(0, 32)}\n...\n`);
    return TOKEN.slice(0, 30);
  },
  'a reply, when only a sidecar names it'(transcript) {
    transcript.reply('Logged in with Zq7plumHorizon42');
    const meta = JSON.stringify({ description: 'use DB_PASSWORD=Zq7plumHorizon42 here' });
    writeFile(join(transcript.sidecars, 'subagents', 'agent-a1.meta.json'), meta);
    return 'Zq7plumHorizon42';
  },
  'Markdown that escapes it'(transcript) {
    transcript.turn(TOKEN, `Your token is ${TOKEN.replace('_', '\\_')}`);
    return TOKEN.slice(4);
  },
};

test.for(Object.keys(HIDING_PLACES))('a secret in %s is in no format', async (place) => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch).turn('start');
  const secret = HIDING_PLACES[place](transcript);
  const sessions = [(await session(transcript.save().id)).key];
  const holdsIt = async (options) =>
    (await call('export.preview', { sessions, options })).text.replaceAll('\\u0000', '').includes(secret);
  expect(await holdsIt({ format: 'jsonl', redact: false })).toBe(true);
  for (const format of ['text', 'markdown', 'html', 'json', 'jsonl'])
    for (const tools of ['summaries', 'everything'])
      expect(await holdsIt({ format, tools }), `${format}, ${tools}`).toBe(false);
});

test('a comparison whose hunk starts inside a private key holds none of it', async () => {
  const { scratch, call, session, finished } = await openWithClaude({});
  const config = (port) => `${PEM.join('\n')}\nport: ${port}\n`;
  scratch.write('config.yaml', config(1));
  await commitAll(scratch, 'start');
  const { key } = await session(newTranscript(scratch).turn('baseline').save().id);
  const request = { session: key, prompts: ['one', 'two'], strategy: 'worktrees', mode: 'default' };
  const forks = await call('forks.explore', request);
  for (const fork of forks) await finished(fork.key);
  writeFile(join(forks[0].cwd, 'config.yaml'), config(2));
  const sessions = forks.map((fork) => fork.key);
  const { text } = await call('export.preview', { sessions, comparison: true, options: { format: 'text' } });
  expect(text).toContain('port: 2');
  expect(text).not.toContain(BODY[4]);
});
