import { chmodSync, cpSync, existsSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { holdSession, prepareStore } from '../../../e2e/harness/claude.ts';
import { openWithClaude, SOON } from '../../../e2e/harness/driving.ts';
import { openReprise, useScratch } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { writeSetting } from '../../library/settings.ts';
import { askOnThrowawayFork } from './ask-aside.ts';

test('transcripts near expiry are archived before the CLI starts', async () => {
  const { scratch, session, say, texts } = await openWithClaude();
  const { key } = await session(newTranscript(scratch).turn('current').save().id);
  const old = newTranscript(scratch, { cwd: '/old' }).turn('about to be swept').save();
  utimesSync(old.path, 1e9, 1e9);
  await say(key, 'go');
  rmSync(old.path, { force: true });
  expect(await texts(old.id)).toContain('about to be swept');
});

test('bypass is never restored or accepted, whatever the transcript and settings say', async () => {
  const { scratch, api, call, session, send, nextRequest } = await openWithClaude();
  writeFile(
    join(scratch.store, 'settings.json'),
    JSON.stringify({ permissions: { defaultMode: 'bypassPermissions' } }),
  );
  const [bypass, plan] = ['bypassPermissions', 'plan'].map((permissionMode) => {
    const transcript = newTranscript(scratch);
    transcript.prompt('go', { permissionMode });
    return transcript.save().id;
  });
  const { key } = await session(bypass);
  expect((await call('continue.check', { session: (await session(plan)).key })).mode).toBe('plan');
  expect((await call('continue.check', { session: key })).mode).toBe('default');
  await expect(send(key, 'x', { mode: 'bypassPermissions' })).rejects.toThrow('mode');
  api.on('risky', { tool: 'Bash', input: { command: 'touch made' } });
  await send(key, 'risky');
  expect(await nextRequest(key)).toMatchObject({ tool: 'Bash' });
  expect(existsSync(join(scratch.project, 'made'))).toBe(false);
});

test('a session that is running elsewhere gets no second writer, and Reprise’s own process does not count', async () => {
  const { scratch, api, call, session, send, say } = await openWithClaude();
  const { id } = newTranscript(scratch).turn('hello').save();
  const release = holdSession(scratch, id);
  const { key } = await session(id);
  await expect(send(key, 'x')).rejects.toMatchObject({ code: 'running-elsewhere' });
  await expect(call('continue.copyCommand', { session: key })).rejects.toMatchObject({ code: 'running-elsewhere' });
  expect(api.turns).toEqual([]);
  await release();
  await say(key, 'now');
  expect((await session(id)).running).toBeNull();
});

test('a folder that the user has not trusted needs a yes before its hooks run', async () => {
  const { scratch, call, session, send, say } = await openWithClaude();
  prepareStore(scratch.store, []);
  scratch.write(
    '.claude/settings.json',
    JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hook-ran' }] }] } }),
  );
  const { key } = await session(newTranscript(scratch).turn('hello').save().id);
  await expect(send(key, 'x')).rejects.toMatchObject({ code: 'untrusted' });
  await expect(call('staleness.handoff', { session: key, byClaude: true })).rejects.toMatchObject({
    code: 'untrusted',
  });
  expect(existsSync(join(scratch.project, 'hook-ran'))).toBe(false);
  await call('continue.trust', { session: key });
  await say(key, 'x');
  expect(existsSync(join(scratch.project, 'hook-ran'))).toBe(true);
});

test('a missing CLI is named', async () => {
  let program;
  const { scratch, call, session } = await openWithClaude({ chooseFile: async () => program });
  cpSync('/bin/true', (program = join(scratch.home, 'claude')));
  await call('settings.chooseProgram', { program: 'claude' });
  rmSync(program);
  const { blocker } = await call('continue.check', {
    session: (await session(newTranscript(scratch).turn('hello').save().id)).key,
  });
  expect(blocker).toMatchObject({ code: 'no-cli', message: expect.stringContaining(program) });
});

test.for([
  ['cannot be started', '#!/no/such/node\n'],
  ['exits at once', '#!/bin/sh\nexit 1\n'],
])('a CLI that %s ends each turn and question with a fault', async ([, script]) => {
  const { scratch, services, session, send, finished } = await openWithClaude();
  const path = writeFile(join(scratch.home, 'broken-claude'), script);
  chmodSync(path, 0o755);
  writeSetting(services.library, 'claudePath', path);
  const { key } = await session(newTranscript(scratch).turn('earlier').save().id);
  // Its exit races with the prompt.
  for (let turn = 0; turn < 10; turn++) {
    await send(key, 'hello');
    expect(await finished(key)).toMatchObject({ phase: 'closed', problem: { message: expect.any(String) } });
  }
  await expect(askOnThrowawayFork(services, key, 'hello')).rejects.toThrow('stopped without an answer');
});

test('a session whose worktree is gone goes on in the main one', async () => {
  const { scratch, api, call, session, say } = await openWithClaude();
  const { key } = await session(
    newTranscript(scratch, { cwd: join(scratch.project, '.claude/worktrees/gone') })
      .turn('in the worktree')
      .save().id,
  );
  expect(await call('continue.check', { session: key })).toMatchObject({
    blocker: { code: 'no-directory' },
    mainWorktree: scratch.project,
  });
  await call('projects.relink', { session: key, to: 'main-worktree', wholeProject: false });
  api.on('where', { tool: 'Bash', input: { command: 'pwd' } });
  await say(key, 'where');
  expect(api.lastSent()).toContain('in the worktree');
  expect(api.lastSent()).toContain(`"content":"${scratch.project}`);
});

test('an id in two other project folders is explained, and the longer copy is continued', async () => {
  const { scratch, api, call, session, say, texts } = await openWithClaude();
  const transcript = newTranscript(scratch, { folder: '-one' }).turn('first').save();
  cpSync(transcript.path, join(scratch.store, 'projects', '-two', `${transcript.id}.jsonl`));
  const { key } = await session(transcript.turn('second').save().id);
  expect((await call('continue.check', { session: key })).cautions).toMatchObject([{ code: 'two-folders' }]);
  await say(key, 'third');
  expect(api.lastSent().match(/first|second|third/g)).toEqual(expect.arrayContaining(['first', 'second', 'third']));
  expect(await texts(transcript.id, 'context')).toEqual(expect.arrayContaining(['first', 'second', 'third']));
});

test('the command for the standard store does not inherit another store from the shell', async () => {
  const scratch = useScratch();
  const standard = join(scratch.home, '.claude');
  const env = { ...scratch.env, CLAUDE_CONFIG_DIR: join(scratch.home, 'work') };
  const { call, session } = openReprise({ ...scratch, env }, { chooseFolder: async () => standard, copyText() {} });
  const { id } = newTranscript(scratch, { store: standard }).turn('personal').save();
  await call('settings.addStore', {});
  expect(await call('continue.copyCommand', { session: (await session(id)).key })).toBe(
    `cd ${scratch.project} && env -u CLAUDE_CONFIG_DIR claude --resume ${id}`,
  );
});

test('a session in a named project folder stays in it', async () => {
  const { scratch, session, say } = await openWithClaude();
  const transcript = newTranscript(scratch, { folder: 'tenant' }).turn('first').save();
  await say((await session(transcript.id)).key, 'second');
  expect(readFileSync(transcript.path, 'utf8')).toContain('second');
});

test('cut-off calls, unfinished background work, a broken chain and a large idle context are pointed out', async () => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch, { startAt: 1e12 }).turn('lost');
  const lost = transcript.state.leaf;
  Object.assign(transcript.state, { leaf: crypto.randomUUID(), tokens: 150_000 });
  transcript.prompt('after the break');
  transcript.tool('Bash', { command: 'npm run dev' }, 'Started', { backgroundTaskId: 'b1' });
  transcript.call('Bash', { command: 'npm run migrate' });
  const { key } = await session(transcript.save().id);
  expect((await call('continue.check', { session: key })).cautions).toMatchObject([
    { code: 'cut-off', message: expect.stringContaining('npm run migrate') },
    { code: 'background-work', message: expect.stringContaining('npm run dev') },
    { code: 'idle-and-large' },
    { code: 'partial-context', uuid: lost },
  ]);
  await call('settings.setOfferSummary', { on: false });
  expect((await call('continue.check', { session: key })).cautions).toHaveLength(3);
});

test('an idle process is closed, unless it holds background work or a scheduled task', async () => {
  const { scratch, api, services, session, say, live } = await openWithClaude();
  scratch.write('.claude/settings.json', JSON.stringify({ permissions: { allow: ['Bash', 'CronCreate'] } }));
  api.on('background', { tool: 'Bash', input: { command: 'sleep 100', run_in_background: true } });
  api.on('schedule', { tool: 'CronCreate', input: { cron: '0 3 29 2 *', prompt: 'tick' } });
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const keys = [];
  for (const prompt of ['plain', 'background', 'schedule']) {
    keys.push((await session(newTranscript(scratch).turn('hello').save().id)).key);
    await say(keys.at(-1), prompt);
  }
  vi.advanceTimersByTime(120_000);
  await expect
    .poll(async () => (await Promise.all(keys.map(live))).map(({ phase }) => phase), SOON)
    .toEqual(['closed', 'idle', 'idle']);
  await expect.poll(() => services.sessions.ownPids.size, SOON).toBe(2);
  await services.close();
  expect(services.sessions.ownPids.size).toBe(0);
});
