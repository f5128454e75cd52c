import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { previewLongImports } from './previews.ts';
import { BULK_BYTES } from './task.ts';

/** A store that takes a long import, with one small session besides. */
function openLargeStore() {
  const reprise = openReprise();
  const long = newTranscript(reprise.scratch).turn('First of many');
  long.bash('bulk', 'x'.repeat(BULK_BYTES / 2));
  long.turn('Last of many').save();
  const short = newTranscript(reprise.scratch).turn('Only one').save();
  const rows = () => reprise.services.sessions.list().map(({ title, imported }) => `${title}: ${imported}`);
  return { ...reprise, long, short, rows: () => rows().toSorted(), preview: previewLongImports(reprise.services) };
}

test('sessions are listed ahead of a long import, and keep their keys through it', async () => {
  const { services, long, rows, preview, session } = openLargeStore();
  await preview();
  expect(rows()).toEqual(['First of many: false', 'Only one: false']);
  const { key, lastPrompt, lastActivity, cwd, bytes } = services.sessions.list().find(({ id }) => id === long.id);
  expect(await session(long.id)).toMatchObject({ key, lastPrompt, lastActivity, cwd, bytes, imported: true });
});

test('a preview opens at once, and goes if its file does', async () => {
  const { services, call, long, short, rows, preview } = openLargeStore();
  await preview();
  const { key } = services.sessions.list().find(({ id }) => id === short.id);
  rmSync(long.path);
  expect((await call('reader.rows', { session: key, count: 5 })).total).toBe(2);
  expect(rows()).toEqual(['First of many: false', 'Only one: true']);
  await call('import.catchUp', {});
  expect(rows()).toEqual(['Only one: true']);
});

test('forgetting a preview deletes its files, and a forgotten session gets none', async () => {
  const { scratch, services, call, short, rows, preview } = openLargeStore();
  const spill = writeFile(`${short.sidecars}/tool-results/a.txt`, 'output');
  const kept = newTranscript(scratch).turn('Stays in the store').save();
  await preview();
  const keyOf = ({ id }) => services.sessions.list().find((each) => each.id === id).key;
  await call('organise.forget', { sessions: [keyOf(short)], deleteFromStore: true });
  await call('organise.forget', { sessions: [keyOf(kept)] });
  expect([short.path, spill, kept.path].map((path) => existsSync(path))).toEqual([false, false, true]);
  await previewLongImports(services)();
  expect(rows()).toEqual(['First of many: false']);
});
