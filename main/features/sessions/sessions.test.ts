import { appendFileSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { holdSession } from '../../../e2e/harness/claude.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { connect } from '../../library/database.ts';

test('scripted, looping and command-only sessions are hidden, and activity comes from messages', async () => {
  const { scratch, session } = openReprise();
  const [scripted, loop, commands, ordinary] = [0, 1, 2, 3].map(() => newTranscript(scratch, { startAt: 1e12 }));
  scripted.prompt('run', { entrypoint: 'sdk-ts' });
  loop.command('loop', '');
  loop.reply('Looping.');
  commands.command('clear', '');
  ordinary.turn('hello').command('loop', '');
  const rows = await Promise.all([scripted, loop, commands, ordinary].map((each) => each.save().id).map(session));
  expect(rows.map(({ hidden }) => hidden)).toEqual(['programmatic', 'loop', 'commands-only', null]);
  expect(rows[3].lastActivity).toBe(1e12 + 8000);
});

test('an id, a name or a generated title is a handle, and a display name is not', async () => {
  const { scratch, call } = openReprise();
  const [named, titled] = [0, 1].map(() => newTranscript(scratch).turn('hello'));
  named.name('auth');
  titled.title('Fix the cart');
  for (const each of [named, titled]) each.save();
  onTestFinished(holdSession(scratch, titled.id, { name: 'shop-7k' }));
  await call('import.catchUp', {});
  const resolve = async (ref) => (await call('sessions.resolve', { ref })).map(({ id }) => id);
  expect(
    await Promise.all(['auth', 'Fix the cart', named.id, named.id.toUpperCase(), 'shop-7k', 'hello'].map(resolve)),
  ).toEqual([[named.id], [titled.id], [named.id], [named.id], [], []]);
});

test.for(['goes on', 'closes'])(
  'a pin shows at once while an import holds the index, and elsewhere once that ends and Reprise %s',
  async (ending) => {
    const { scratch, services, call, session } = openReprise();
    const { key } = await session(newTranscript(scratch).turn('hello').save().id);
    const elsewhere = openReprise(scratch).services.sessions;
    const importer = connect(join(services.library.folder, 'index.db'));
    importer.exec('begin immediate');
    expect(elsewhere.get(key).pinned).toBe(false);

    await call('organise.pin', { sessions: [key], on: true });
    expect(services.sessions.get(key).pinned).toBe(true);
    importer.close();
    if (ending === 'closes') await services.close();
    await vi.waitFor(() => expect(elsewhere.get(key).pinned).toBe(true));
  },
);

test('a rename survives a torn last line, and one made in a terminal shows', async () => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch).turn('hello').save();
  appendFileSync(transcript.path, '{"type":"assis');
  await call('sessions.rename', { session: (await session(transcript.id)).key, name: 'a "new"\nname' });
  expect(JSON.parse(readFileSync(transcript.path, 'utf8').split('\n').at(-2))).toMatchObject({
    type: 'custom-title',
    customTitle: 'a "new" name',
  });
  transcript.name('from the terminal');
  expect(await session(transcript.save().id)).toMatchObject({ name: 'from the terminal' });
});

test('a name that a live session holds gets two more words, and one that a dead session held does not', async () => {
  const { scratch, call, session } = openReprise();
  const { key } = await session(newTranscript(scratch).turn('hello').save().id);
  const release = holdSession(scratch, 'other', { name: 'webhooks' });
  expect(await call('sessions.rename', { session: key, name: 'webhooks' })).toMatch(/^webhooks-[a-z]+-[a-z]+$/);
  await release();
  expect(await call('sessions.rename', { session: key, name: 'webhooks' })).toBe('webhooks');
});

test('a restore brings back sidecars, plans and a name given meanwhile, with a current mtime', async () => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch);
  transcript.prompt('hello', { slug: 'plan' });
  const sidecars = [join(transcript.sidecars, 'tool-results', 'big.txt'), join(scratch.store, 'plans', 'plan.md')].map(
    (path) => writeFile(path, 'kept'),
  );
  utimesSync(transcript.save().path, 1e9, 1e9);
  const { key } = await session(transcript.id);
  rmSync(scratch.store, { recursive: true });
  await call('sessions.rename', { session: key, name: 'renamed while swept' });
  expect(await session(transcript.id)).toMatchObject({ name: 'renamed while swept', inStore: false });

  await call('sessions.restore', { session: key });
  const restored = readFileSync(transcript.path, 'utf8');
  expect(restored.startsWith(transcript.text())).toBe(true);
  expect(restored).toContain('"customTitle":"renamed while swept"');
  expect(sidecars.map((path) => readFileSync(path, 'utf8'))).toEqual(['kept', 'kept']);
  expect(statSync(transcript.path).mtimeMs).toBeGreaterThan(2e12 - 3e11);
});

test('restoring over a different file makes a branch, and leaves that file alone', async () => {
  const { scratch, call, session, texts } = openReprise();
  const { id, path } = newTranscript(scratch).turn('hello').save();
  const { key } = await session(id);
  writeFile(path, '{"type":"cost-state"}\n');
  const restored = await call('sessions.restore', { session: key });
  expect(restored.session).toMatchObject({ parentId: id, inStore: true });
  expect(await texts(restored.session.id)).toEqual(['hello', 'Done.']);
  expect(readFileSync(path, 'utf8')).toBe('{"type":"cost-state"}\n');
});

test('two restores at once both succeed, and write one file', async () => {
  const { scratch, services, call, session } = openReprise();
  const transcript = newTranscript(scratch).turn('hello').save();
  const { key } = await session(transcript.id);
  rmSync(transcript.path);
  await Promise.all([1, 2].map(() => call('sessions.restore', { session: key })));
  expect(readFileSync(transcript.path, 'utf8')).toBe(transcript.text());
  expect(services.sessions.list()).toMatchObject([{ key, inStore: true }]);
});
