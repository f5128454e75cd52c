import { execFileSync } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { COMMAND_LINE, NODE } from '../../../e2e/harness/programs.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { listStores } from '../../library/stores.ts';
import { createImporter } from './importer.ts';
import { surveyStore } from './survey.ts';

const wholeStore = ({ library }) => ({ store: listStores(library)[0], path: '', hinted: false });

test('every change is found in a store of thousands of files', async () => {
  const { scratch, services, call } = openReprise();
  const transcripts = Array.from({ length: 2000 }, () => newTranscript(scratch).turn('hello').save());
  await services.importer.catchUp();
  expect((await call('settings.storedBytes', {})).filter(([, bytes]) => bytes > 0)).toHaveLength(2000);
  const removed = transcripts.filter((_, index) => index % 10 === 0);
  const grown = transcripts.filter((_, index) => index % 10 === 1);
  for (const { path } of removed) rmSync(path);
  for (const transcript of grown) transcript.turn('more').save();

  const { tasks } = await surveyStore(services.library, wholeStore(services));
  expect(new Set(tasks.map(({ path }) => path.slice(-42, -6)))).toEqual(new Set(grown.map(({ id }) => id)));
  const gone = services.sessions.list().filter(({ inStore }) => !inStore);
  expect(new Set(gone.map(({ id }) => id))).toEqual(new Set(removed.map(({ id }) => id)));
});

test('a file that comes back while the store is surveyed is not gone', async () => {
  const { scratch, services, session } = openReprise();
  const { id, path } = newTranscript(scratch).turn('hello').save();
  const { key } = await session(id);
  const [folder, away] = [dirname(path), `${scratch.home}/away`];
  renameSync(path, away);
  newTranscript(scratch).turn('other').save();
  const onFolder = (found) => found.endsWith(folder.split('/').at(-1)) && queueMicrotask(() => renameSync(away, path));
  await surveyStore(services.library, { ...wholeStore(services), onFolder });
  expect(services.sessions.get(key).inStore).toBe(true);
});

test('the importer is not idle before the store has been surveyed', async () => {
  const { scratch, services } = openReprise();
  const phases = [];
  const importer = createImporter(services.library, { onStatus: ({ phase }) => phases.push(phase) });
  await importer.importPaths([newTranscript(scratch).turn('hello').save().path]);
  expect(phases.at(-1)).toBe('starting');
  await importer.catchUp();
  expect(phases.at(-1)).toBe('idle');
  await importer.close();
});

test('a file that grows and is imported while the store is surveyed is not read again', async () => {
  const { scratch, services, session } = openReprise();
  const live = newTranscript(scratch, { cwd: '/a' }).turn('hello').save();
  newTranscript(scratch, { cwd: '/b' }).turn('other').save();
  await session(live.id);
  // Another process can run to its end while the scan stands still.
  const onFolder = (found) => {
    if (found !== 'projects/-b') return;
    live.turn('more').save();
    execFileSync(NODE, [COMMAND_LINE, 'import'], { env: scratch.env });
  };
  expect((await surveyStore(services.library, { ...wholeStore(services), onFolder })).tasks).toEqual([]);
  expect(services.sessions.find(1, live.id).lastPrompt).toBe('more');
});
