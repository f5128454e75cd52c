import { cpSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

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

async function openWithSession() {
  const reprise = openReprise();
  const transcript = newTranscript(reprise.scratch).turn('one').save();
  const look = () => reprise.session(transcript.id);
  const { key } = await look();
  return { ...reprise, transcript, look, restore: () => reprise.call('sessions.restore', { session: key }) };
}

test('a subagent comes back whole, though an older copy of its folder was kept later', async () => {
  const { scratch, transcript, look, restore } = await openWithSession();
  const agent = newTranscript(scratch, { id: transcript.id, agentId: 'a1' }).turn('look').save();
  await look();
  cpSync(dirname(transcript.path), `${dirname(transcript.path)}-backup`, { recursive: true });
  for (const each of [transcript, agent]) each.turn('more').save();
  await look();
  rmSync(join(scratch.store, 'projects'), { recursive: true });
  await look();
  await restore();
  expect(readFileSync(agent.path, 'utf8')).toBe(agent.text());
});

test('what was taken out of a transcript stays out, though its folder was then renamed', async () => {
  const { transcript, look, restore } = await openWithSession();
  const clean = transcript.text();
  transcript.turn('a secret').save();
  await look();
  writeFile(transcript.path, clean);
  await look();
  const moved = `${dirname(transcript.path)}-new`;
  renameSync(dirname(transcript.path), moved);
  await look();
  rmSync(moved, { recursive: true });
  const { path } = await restore();
  expect([dirname(path), readFileSync(path, 'utf8')]).toEqual([moved, clean]);
});

test('a broken link in the transcript’s place makes a branch, and one in its folder’s place is named', async () => {
  const { scratch, transcript, restore } = await openWithSession();
  function breakAt(path) {
    rmSync(path, { recursive: true });
    symlinkSync(join(scratch.home, 'gone'), path);
  }
  breakAt(transcript.path);
  expect((await restore()).session.parentId).toBe(transcript.id);
  breakAt(dirname(transcript.path));
  await expect(restore()).rejects.toThrow(/is a link to .*gone/);
});
