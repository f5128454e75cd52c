import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHANGE_PART } from '../../../contract/sessions.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

test('pins and tags are the library’s, and the archive mark is mirrored both ways', async () => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch).turn('hello');
  transcript.meta({ type: 'tag', tag: 'from-sdk' });
  const sessions = [(await session(transcript.save().id)).key];
  await call('organise.pin', { sessions, on: true });
  await call('organise.tag', { sessions, tag: 'mine', on: true });
  await call('organise.archive', { sessions, on: true });
  expect(await session(transcript.id)).toMatchObject({
    pinned: true,
    tags: ['mine'],
    sdkTag: 'from-sdk',
    archived: true,
  });
  const mark = join(transcript.sidecars, 'archived.json');
  expect(JSON.parse(readFileSync(mark, 'utf8')).archived).toBe(true);
  expect(readFileSync(transcript.path, 'utf8')).toBe(transcript.text());
  writeFile(mark, '{"archived":false}');
  expect(await session(transcript.id)).toMatchObject({ archived: false });
});

test('a transcript that goes before its time is marked as purged, and a swept one is not', async () => {
  const { scratch, call, session } = openReprise();
  const [purged, swept] = ['purged', 'swept'].map((prompt) => newTranscript(scratch).turn(prompt).save());
  utimesSync(swept.path, 1e9, 1e9);
  await call('import.catchUp', {});
  rmSync(scratch.store, { recursive: true });
  expect([(await session(purged.id)).purged, (await session(swept.id)).purged]).toEqual([true, false]);
  const sessions = [(await session(purged.id)).key];
  expect(await call('organise.previewForget', { sessions })).toMatchObject({ lastCopies: 1 });
  await call('organise.keep', { sessions });
  expect((await session(purged.id)).purged).toBe(false);
});

test('a mark reaches all of a large selection, lets other calls in, and does not undo a later one', async () => {
  const { scratch, call, services } = openReprise();
  for (let number = 0; number <= CHANGE_PART; number++) newTranscript(scratch).turn(`Session ${number}`).save();
  await call('import.catchUp', {});
  const sessions = services.sessions.list().map(({ key }) => key);
  const pinned = () => services.sessions.list().filter((session) => session.pinned).length;
  await call('organise.pin', { sessions: [], on: true });
  const pinning = call('organise.pin', { sessions, on: true });
  await new Promise(setImmediate);
  expect(pinned()).toBe(CHANGE_PART);
  await pinning;
  expect(pinned()).toBe(CHANGE_PART + 1);
  await Promise.all([
    call('organise.pin', { sessions, on: false }),
    call('organise.pin', { sessions: sessions.slice(-1), on: true }),
  ]);
  expect(pinned()).toBe(1);
});
