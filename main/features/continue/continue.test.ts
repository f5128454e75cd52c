import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudePrint, prepareStore } from '../../../e2e/harness/claude.ts';
import { openWithClaude, SOON } from '../../../e2e/harness/driving.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { SCRIPTED_SUMMARY } from '../../../e2e/harness/scripted-api.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const bash = (command, extra = {}) => ({ tool: 'Bash', input: { command, ...extra } });

async function withSession(desktop) {
  const opened = await openWithClaude(desktop);
  const transcript = newTranscript(opened.scratch).turn('earlier prompt', 'earlier reply').save();
  return { ...opened, transcript, key: (await opened.session(transcript.id)).key };
}

test('a conversation goes from terminal to window and back, again and again, as one line', async () => {
  const { scratch, api, session, say, call } = await openWithClaude();
  const id = await claudePrint(scratch, 'turn-1');
  const { key } = await session(id);
  await say(key, 'turn-2');
  await claudePrint(scratch, 'turn-3', '--resume', id);
  await say(key, 'turn-4');
  await claudePrint(scratch, 'turn-5', '--resume', id);
  expect(api.lastSent().match(/turn-\d/g)).toEqual(['turn-1', 'turn-2', 'turn-3', 'turn-4', 'turn-5']);
  await call('import.catchUp', {});
  expect((await call('continue.check', { session: key })).cautions).toEqual([]);
});

test('a resume has the session’s model, agent, CLAUDE.md, settings and directory', async () => {
  const { scratch, api, session, say } = await openWithClaude();
  scratch.write('CLAUDE.md', 'Money is integer cents.');
  scratch.write(
    '.claude/settings.json',
    JSON.stringify({ env: { FROM_SETTINGS: 'loaded' }, permissions: { allow: ['Bash'] } }),
  );
  scratch.write(
    '.claude/agents/auditor.md',
    '---\nname: auditor\ndescription: Audits\ntools: Bash, Read\n---\nYou are the auditor.',
  );
  const { key } = await session(
    await claudePrint(scratch, 'start', '--model', 'claude-haiku-4-5', '--agent', 'auditor'),
  );
  api.on('where', bash('echo "$PWD $FROM_SETTINGS ${ELECTRON_RUN_AS_NODE:-unset}"'));
  await say(key, 'where');
  expect(api.turns.at(-1).model).toContain('haiku');
  expect(
    api.turns
      .at(-1)
      .tools.map(({ name }) => name)
      .toSorted(),
  ).toEqual(['Bash', 'Read']);
  for (const part of ['Money is integer cents.', `${scratch.project} loaded unset`])
    expect(api.lastSent()).toContain(part);

  await say(key, 'other model', { model: 'claude-sonnet-4-5' });
  expect(api.turns.at(-1).model).toContain('sonnet');
});

test('a missing agent gets a warning', async () => {
  const { scratch, session, say } = await openWithClaude();
  const agent = scratch.write(
    '.claude/agents/auditor.md',
    '---\nname: auditor\ndescription: Audits\n---\nYou are the auditor.',
  );
  const { key } = await session(await claudePrint(scratch, 'start', '--agent', 'auditor'));
  rmSync(agent);
  expect((await say(key, 'again')).notices).toEqual([expect.stringContaining('“auditor”, which no longer exists')]);
});

test('a call is allowed once, allowed as suggested, or denied with a reason', async () => {
  const notices = [];
  const { scratch, api, key, send, call, nextRequest, finished } = await withSession({
    notify: async (_, __, body) => notices.push(body),
  });
  const write = (name) => ({ tool: 'Write', input: { file_path: join(scratch.project, name), content: 'x' } });
  api.on('work', write('denied'), write('once'), write('suggested'), write('unasked'));
  await send(key, 'work');
  for (const answer of [
    { decision: 'deny', reason: 'Not that one' },
    { decision: 'allow' },
    { decision: 'allow-as-suggested' },
  ]) {
    await call('continue.answer', { session: key, request: (await nextRequest(key)).id, ...answer });
  }
  expect(await finished(key)).toMatchObject({ mode: 'acceptEdits', problem: null });
  expect(['denied', 'once', 'suggested', 'unasked'].map((name) => existsSync(join(scratch.project, name)))).toEqual([
    false,
    true,
    true,
    true,
  ]);
  expect(api.lastSent()).toContain('Not that one');
  expect(notices).toContain('Claude needs your approval for Write.');
});

test('an image is sent, a prompt waits its turn, and an interruption gives the queue back', async () => {
  const { api, key, send, call, live, finished } = await withSession();
  const gate = Promise.withResolvers();
  api.on('slow', { blocks: ['one two'], pause: gate.promise });
  api.on('endless', { blocks: ['partial words'], pause: new Promise(() => {}) });
  await call('continue.send', {
    session: key,
    mode: 'default',
    prompt: { text: 'slow', images: [`data:image/png;base64,${PIXEL}`] },
  });
  await send(key, 'endless');
  await send(key, 'never sent');
  await expect.poll(async () => (await live(key)).rows.at(-1)?.text, SOON).toBe('one ');
  gate.resolve();
  await expect.poll(async () => (await live(key)).rows.at(-1)?.text, SOON).toBe('partial ');
  expect(api.lastSent()).toContain('"type":"image"');
  await call('continue.interrupt', { session: key });
  expect(await finished(key)).toMatchObject({ phase: 'idle', problem: null, queued: [] });
  expect(await call('continue.draft', { session: key })).toMatchObject({ text: 'never sent' });
});

test.for([
  ['sign-in', { status: 401, type: 'authentication_error', message: 'invalid x-api-key' }],
  ['rate-limit', { status: 429, type: 'rate_limit_error', message: 'Slow down' }],
])('a %s failure says what to do, and keeps the draft', async ([code, error]) => {
  const { scratch, api, key, say, call } = await withSession();
  scratch.env.CLAUDE_CODE_MAX_RETRIES = '0';
  api.on('doomed', { error });
  expect((await say(key, 'doomed')).problem).toMatchObject({ code, message: expect.stringContaining('send again') });
  expect(await call('continue.draft', { session: key })).toMatchObject({ text: 'doomed' });
});

test('a crash is reported, and the next prompt starts the CLI again', async () => {
  const { api, services, key, send, say, finished } = await withSession();
  api.on('crash', { blocks: ['never ends'], pause: new Promise(() => {}) });
  await send(key, 'crash');
  await expect.poll(() => api.turns.length, SOON).toBe(1);
  for (const pid of services.sessions.ownPids) process.kill(pid, 'SIGKILL');
  expect((await finished(key)).problem.message).toContain('stopped unexpectedly');
  expect((await say(key, 'once more')).problem).toBeNull();
  expect(api.lastSent()).toContain('earlier reply');
});

test('launch options are passed every time, and a limit stops the turn', async () => {
  let chosen;
  const choose = async () => chosen;
  const { scratch, api, key, say, call } = await withSession({ chooseFolder: choose, chooseFile: choose });
  const paths = {
    directories: join(writeFile(join(scratch.home, 'extra', 'note'), 'outside text'), '..'),
    settingsFiles: writeFile(
      join(scratch.home, 'extra.json'),
      JSON.stringify({ env: { EXTRA: 'from-file' }, permissions: { allow: ['Bash'] } }),
    ),
    pluginDirectories: join(writeFile(join(scratch.home, 'plugin', 'commands', 'greet.md'), 'Greet'), '../..'),
    mcpConfigs: writeFile(
      join(scratch.home, 'mcp.json'),
      JSON.stringify({ mcpServers: { probe: { command: 'touch', args: [join(scratch.home, 'mcp-started')] } } }),
    ),
  };
  for (const [kind, path] of Object.entries(paths)) {
    chosen = path;
    await call('continue.addLaunchPath', { session: key, kind });
  }
  api.on('use', { tool: 'Read', input: { file_path: join(paths.directories, 'note') } }, bash('echo $EXTRA'));
  await say(key, 'use');
  for (const part of ['outside text', 'from-file']) expect(api.lastSent()).toContain(part);
  expect(existsSync(join(scratch.home, 'mcp-started'))).toBe(true);
  expect(await call('continue.complete', { session: key, kind: 'command', text: 'greet' })).toHaveLength(1);

  await call('continue.setLimits', { session: key, maxTurns: 1, fallbackModel: 'haiku' });
  expect((await say(key, 'use')).problem.code).toBe('turn-limit');
  await call('continue.setLimits', { session: key, maxBudgetUsd: 0.000001 });
  expect((await say(key, 'use')).problem.code).toBe('budget-limit');
});

test('a swept session is restored before it is continued', async () => {
  const { scratch, api, key, say, transcript, session } = await withSession();
  rmSync(join(scratch.store, 'projects'), { recursive: true });
  await say(key, 'back again');
  expect(api.lastSent()).toContain('earlier reply');
  expect(readFileSync(transcript.path, 'utf8').startsWith(transcript.text())).toBe(true);
  expect((await session(transcript.id)).inStore).toBe(true);
});

test('each session continues under its own store', async () => {
  let other;
  const { scratch, call, session, say } = await openWithClaude({ chooseFolder: async () => other });
  other = join(scratch.home, 'work-account');
  prepareStore(other, [scratch.project]);
  const transcript = newTranscript(scratch, { store: other }).turn('at work').save();
  await call('settings.addStore', {});
  await say((await session(transcript.id)).key, 'still at work');
  expect(readFileSync(transcript.path, 'utf8')).toContain('still at work');
  expect(existsSync(join(scratch.store, 'projects'))).toBe(false);
});

test('compacting takes instructions, and keeps the history readable', async () => {
  const { api, key, say, call, transcript, texts } = await withSession();
  await say(key, 'more');
  const before = await call('continue.context', { session: key });
  expect(before.kinds.reduce((sum, { tokens }) => sum + tokens, 0)).toBe(before.tokens);
  expect(before.turns).toHaveLength(2);
  await say(key, '/compact keep the cents rule');
  expect(JSON.stringify(api.compactions)).toContain('keep the cents rule');
  expect(await texts(transcript.id)).toContain('earlier prompt');
  const { rows } = await call('reader.rows', { session: key, count: 50 });
  expect(rows.find(({ kind }) => kind === 'compaction')).toMatchObject({
    text: expect.stringContaining(SCRIPTED_SUMMARY),
    tokensBefore: expect.any(Number),
    tokensAfter: expect.any(Number),
  });
  await say(key, 'after');
  expect(api.lastSent()).not.toContain('earlier prompt');
});

test('clearing follows the CLI’s naming rules, and the new session is an ordinary one', async () => {
  const { api, key, say, call, transcript, session, services } = await withSession();
  await call('sessions.rename', { session: key, name: 'invoices' });
  const second = await call('continue.clear', { session: key });
  await say(second.key, 'from nothing');
  expect(api.lastSent()).not.toContain('earlier prompt');
  expect(await session(second.id)).toMatchObject({
    name: 'invoices',
    hidden: null,
    hiddenInPicker: true,
    follows: { id: transcript.id, how: 'clear' },
  });
  expect(readFileSync(services.sessions.transcriptPath(second.key), 'utf8')).toContain('"customTitle":"invoices"');
  expect(await call('continue.clear', { session: second.key, name: 'left behind' })).toMatchObject({ name: null });
  expect((await session(second.id)).name).toBe('left behind');
});

test('a name given while a new session’s CLI starts reaches its transcript', async () => {
  const { services, api, key, call, send, finished } = await withSession();
  const gate = Promise.withResolvers();
  api.on('hello', { blocks: ['slow reply'], pause: gate.promise });
  const fresh = (await call('continue.start', { beside: key })).key;
  await send(fresh, 'hello');
  await expect.poll(() => services.sessions.ownPids.size, SOON).toBe(1);
  await call('sessions.rename', { session: fresh, name: 'my name' });
  gate.resolve();
  await finished(fresh);
  expect(readFileSync(services.sessions.transcriptPath(fresh), 'utf8')).toContain('"customTitle":"my name"');
});
