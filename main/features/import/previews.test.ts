import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { listStores } from '../../library/stores.ts';
import { commitSteps } from './commit-steps.ts';
import { createPacker } from './pack.ts';
import { planStep } from './plan-step.ts';
import { previewLongImports } from './previews.ts';
import { registerStore } from './register-store.ts';
import { surveyStore } from './survey.ts';
import { BULK_BYTES } from './task.ts';

/** A store that takes a long import, with one small session besides. */
function openLargeStore() {
  const reprise = openReprise(undefined, { chooseSavePath: async () => join(reprise.scratch.root, 'export') });
  const long = newTranscript(reprise.scratch).turn('First of many');
  long.bash('bulk', 'x'.repeat(BULK_BYTES / 2));
  long.turn('Last of many').save();
  const short = newTranscript(reprise.scratch).turn('Only one').save();
  const rows = () => reprise.services.sessions.list().map(({ title, imported }) => `${title}: ${imported}`);
  const keyOf = ({ id }) => reprise.services.sessions.list().find((each) => each.id === id).key;
  const preview = previewLongImports(reprise.services);
  return { ...reprise, long, short, keyOf, preview, rows: () => rows().toSorted() };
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

test('forgetting a preview deletes its files only if asked to', async () => {
  const { scratch, call, short, rows, preview, keyOf } = openLargeStore();
  const spill = writeFile(`${short.sidecars}/tool-results/a.txt`, 'output');
  const kept = newTranscript(scratch).turn('Stays in the store').save();
  await preview();
  await call('organise.forget', { sessions: [keyOf(short)], deleteFromStore: true });
  await call('organise.forget', { sessions: [keyOf(kept)] });
  expect([short.path, spill, kept.path].map((path) => existsSync(path))).toEqual([false, false, true]);
  expect(rows()).toEqual(['First of many: true']);
});

test('a forgotten session gets no preview', async () => {
  const { scratch, services, call, session } = openReprise();
  await call('organise.forget', { sessions: [(await session(newTranscript(scratch).turn('Gone').save().id)).key] });
  newTranscript(scratch).turn('Long', 'x'.repeat(BULK_BYTES)).save();
  await previewLongImports(services)();
  expect(services.sessions.list()).toMatchObject([{ title: 'Long', imported: false }]);
});

test('forgetting during an import reaches the sidecars and the plan of a session that was opened', async () => {
  const { scratch, services, call, short, preview, keyOf } = openLargeStore();
  writeFile(
    short.path,
    short.lines.map((line) => `${JSON.stringify({ ...JSON.parse(line), slug: 'own' })}\n`).join(''),
  );
  const others = [`${short.sidecars}/tool-results/a.txt`, join(scratch.store, 'plans/own.md')];
  for (const path of others) writeFile(path, 'private');
  await preview();
  await call('reader.rows', { session: keyOf(short), count: 5 });
  const importing = services.importer.catchUp();
  await call('organise.forget', { sessions: [keyOf(short)], deleteFromStore: true });
  await importing;
  expect([short.path, ...others].filter((path) => existsSync(path))).toEqual([]);
  expect(services.library.archive.all('select role from file')).toEqual([{ role: 'transcript' }]);
});

test.each(['markdown', 'jsonl'])('a preview is exported whole as %s', async (format) => {
  const { call, short, preview, keyOf } = openLargeStore();
  await preview();
  const path = await call('export.run', { sessions: [keyOf(short)], options: { format }, to: 'disk' });
  expect(readFileSync(path, 'utf8')).toContain(format === 'jsonl' ? short.lines.join('') : '> Only one');
});

test('previews are compared by their messages', async () => {
  const { scratch, call, short, preview, keyOf } = openLargeStore();
  const other = newTranscript(scratch).turn('Another').save();
  await preview();
  expect((await call('forks.compare', { left: keyOf(short), right: keyOf(other) })).differs).toContain(true);
});

test('excluding a preview’s project takes its previews away, and keeps it out of the import', async () => {
  const { scratch, call, rows, preview, keyOf } = openLargeStore();
  const [secret] = ['One', 'Two'].map((text) => newTranscript(scratch, { cwd: '/secret' }).turn(text).save());
  await preview();
  await call('organise.exclude', { sessions: [keyOf(secret)] });
  expect(rows()).toEqual(['First of many: false', 'Only one: false']);
  await call('import.catchUp', {});
  expect(rows()).toEqual(['First of many: true', 'Only one: true']);
});

test('a store that is added after the first listing is listed too', async () => {
  const { scratch, services, rows, preview } = openLargeStore();
  const store = join(scratch.root, 'second');
  newTranscript(scratch, { store }).turn('Elsewhere', 'x'.repeat(BULK_BYTES)).save();
  await preview();
  registerStore(services.library, store);
  await preview();
  expect(rows()).toContain('Elsewhere: false');
});

test('a file that was half imported at the last quit is finished when it is opened', async () => {
  const { scratch, services, call } = openReprise();
  const transcript = newTranscript(scratch).turn('Start');
  for (let round = 0; round < 50; round++) transcript.bash('flood', 'x'.repeat(200_000));
  transcript.turn('End').save();
  const { library, sessions } = services;
  const [task] = (await surveyStore(library, { store: listStores(library)[0], path: '', hinted: false })).tasks;
  const step = planStep(library, task);
  commitSteps(library, [{ ...step, result: createPacker()(step.job) }]);
  const [{ key, imported }] = sessions.list();
  expect(imported).toBe(false);
  expect((await call('reader.rows', { session: key, count: 1 })).total).toBe(54);
});
