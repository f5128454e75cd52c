import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { openWithClaude, SOON } from '../../../e2e/harness/driving.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { repriseJson } from '../../../e2e/harness/programs.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

const ENDLESS = { blocks: ['slow reply'], pause: Promise.withResolvers().promise };

async function withSession() {
  const opened = await openWithClaude();
  const transcript = newTranscript(opened.scratch).turn('earlier prompt').save();
  const { key } = await opened.session(transcript.id);
  /** What another engine shows, whether or not this one has closed. */
  async function draftAtNextStart(session = key) {
    const { call } = openReprise(opened.scratch);
    await call('continue.recoverPrompts', {});
    return (await call('continue.draft', { session })).text;
  }
  const explore = () =>
    opened.call('forks.explore', { session: key, prompts: ['first', 'second'], strategy: 'in-turn', mode: 'default' });
  return { ...opened, transcript, key, draftAtNextStart, explore };
}

test.for(['starting', 'working'])(
  'quitting keeps an unanswered prompt and the queue, in the phase %s',
  async (phase) => {
    const { services, api, key, send, draftAtNextStart } = await withSession();
    api.on('one', ENDLESS);
    const reached = Promise.withResolvers();
    services.onEvent((event) => event.live?.phase === phase && reached.resolve());
    await send(key, 'one');
    await send(key, 'two');
    await reached.promise;
    await services.close();
    expect(await draftAtNextStart()).toBe('one\n\ntwo');
  },
);

test('quitting just as a turn fails keeps its prompt', async () => {
  const { scratch, services, api, key, send, draftAtNextStart } = await withSession();
  scratch.env.CLAUDE_CODE_MAX_RETRIES = '0';
  api.on('doomed', { error: { status: 429, type: 'rate_limit_error', message: 'Slow down' } });
  const closed = Promise.withResolvers();
  vi.spyOn(services.importer, 'importPaths').mockImplementation(async () => {
    if (api.turns.length === 0) return;
    closed.resolve(services.close());
    // An import that outlasts the CLI.
    await Promise.race([closed.promise, setTimeout(1000)]);
  });
  await send(key, 'doomed');
  await closed.promise;
  expect(await draftAtNextStart()).toBe('doomed');
});

test('only what still waits comes back, once, and not while its own engine runs', async () => {
  const { api, key, call, send, say, live, draftAtNextStart } = await withSession();
  await say(key, 'answered');
  await say(key, '/compact');
  api.on('streaming', ENDLESS);
  for (const text of ['streaming', 'withdrawn', 'waiting']) await send(key, text);
  await expect.poll(async () => (await live(key)).rows.at(-1)?.text, SOON).toBe('slow ');
  await call('continue.unqueue', { session: key, id: (await live(key)).queued[0].id });
  await call('continue.recoverPrompts', {});
  expect((await call('continue.draft', { session: key })).text).toBe('');
  expect([await draftAtNextStart(), await draftAtNextStart()]).toEqual(['waiting', 'waiting']);
});

test('a prompt that is refused is not held, since the composer takes it back', async () => {
  const { scratch, session, send, draftAtNextStart } = await withSession();
  const { key } = await session(newTranscript(scratch, { cwd: '/no/such/folder' }).turn('hello').save().id);
  await expect(send(key, 'refused')).rejects.toThrow('/no/such/folder');
  expect(await draftAtNextStart(key)).toBe('');
});

test('quitting while forks are made leaves each prompt in its fork, or else in the parent', async () => {
  const { services, explore, draftAtNextStart } = await withSession();
  const { importPaths } = services.importer;
  let fork;
  vi.spyOn(services.importer, 'importPaths').mockImplementation((paths) => {
    fork ??= services.sessions.list().find(({ name }) => name === 'first');
    return fork ? services.close() : importPaths(paths);
  });
  await expect(explore()).rejects.toThrow(/not open/);
  expect([await draftAtNextStart(fork.key), await draftAtNextStart()]).toEqual(['first', 'second']);
});

test('quitting while forks wait their turn starts none, and adds their prompts to what was typed there', async () => {
  const { services, api, call, explore, draftAtNextStart } = await withSession();
  api.on('first', ENDLESS);
  const [, waiting] = await explore();
  await call('continue.saveDraft', { session: waiting.key, draft: { text: 'typed', images: [] } });
  await expect.poll(() => api.turns.length, SOON).toBe(1);
  const started = [];
  services.onEvent((event) => event.live?.phase === 'starting' && started.push(event.live.session));
  await services.close();
  expect(started).toEqual([]);
  expect(await draftAtNextStart(waiting.key)).toBe('second\n\ntyped');
});

test('forgetting a session whose turn is starting stops it', async () => {
  const { services, api, key, call, send, live } = await withSession();
  await call('organise.previewForget', { sessions: [key] });
  await send(key, 'go');
  await call('organise.forget', { sessions: [key], deleteFromStore: true });
  expect([(await live(key)).phase, services.sessions.ownPids.size, api.turns]).toEqual(['closed', 0, []]);
});

test('a turn stops when a command forgets its session', async () => {
  const { scratch, services, api, transcript, key, send, finished } = await withSession();
  api.on('go', ENDLESS);
  await send(key, 'go');
  await expect.poll(() => api.turns.length, SOON).toBe(1);
  await repriseJson(scratch, 'forget', transcript.id, '--yes');
  services.sessions.sync();
  expect([(await finished(key)).phase, services.sessions.ownPids.size]).toEqual(['closed', 0]);
});

test('a prompt that is sent while an idle CLI closes is answered, and does not come back', async () => {
  const { services, api, key, say, draftAtNextStart } = await withSession();
  await say(key, 'one');
  const closing = services.runs.get(key).close();
  expect(await say(key, 'two')).toMatchObject({ phase: 'idle', problem: null });
  await closing;
  expect([api.turns.length, await draftAtNextStart()]).toEqual([2, '']);
});

test('an interruption just as a turn ends gives the queue back', async () => {
  const { services, api, key, call, send, finished } = await withSession();
  const gate = Promise.withResolvers();
  api.on('one', { blocks: ['slow reply'], pause: gate.promise });
  for (const text of ['one', 'two']) await send(key, text);
  await expect.poll(() => api.turns.length, SOON).toBe(1);
  vi.spyOn(services.importer, 'importPaths').mockImplementationOnce(() => call('continue.interrupt', { session: key }));
  gate.resolve();
  await finished(key);
  expect([api.turns.length, (await call('continue.draft', { session: key })).text]).toEqual([1, 'two']);
});
