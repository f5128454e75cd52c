import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { holdSession } from '../../../e2e/harness/claude.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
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
