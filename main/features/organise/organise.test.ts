import { existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { pagesOfFilesUnder } from '../../library/files.ts';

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

test('forgetting leaves no trace in any file of the library, and is for good', async () => {
  const { scratch, services, call, session, search } = openReprise();
  const secret = newTranscript(scratch);
  secret.prompt('my zanzibar secret', { slug: 'the-plan' });
  writeFile(join(scratch.store, 'plans', 'the-plan.md'), 'zanzibar plan');
  const other = newTranscript(scratch).turn('unrelated').save();
  const { key } = await session(secret.save().id);
  await call('continue.saveDraft', { session: key, draft: { text: 'zanzibar draft', images: [] } });
  const { folder, archive } = services.library;
  const blocks = archive
    .all('select data from block join file on file.id = block.file where path not like ?', `%${other.id}%`)
    .map(({ data }) => data);
  writeFile(join(folder, 'archive.db.format-1.backup'), 'zanzibar');
  const traces = () =>
    readdirSync(folder).filter((name) =>
      ['zanzibar', ...blocks].some((trace) => readFileSync(join(folder, name)).includes(trace)),
    );
  expect(traces()).not.toEqual([]);

  await call('organise.forget', { sessions: [key] });
  expect(traces()).toEqual([]);
  secret.turn('more zanzibar').save();
  expect(await search('zanzibar')).toEqual([]);
  expect(await call('sessions.list', {})).toMatchObject([{ id: other.id }]);
  expect(traces()).toEqual([]);
  expect(existsSync(secret.path)).toBe(true);
});

test('forgetting names the forks, which keep the subagents and spilled output that they use', async () => {
  const { scratch, call, session, search } = openReprise();
  const parent = newTranscript(scratch).turn('start');
  parent.tool('Agent', { prompt: 'look' }, 'found', { agentId: 'a1b2c3' });
  newTranscript(scratch, { id: parent.id, agentId: 'a1b2c3' }).turn('look', 'inherited').save();
  parent.tool('Bash', { command: 'flood' }, `<persisted-output>\n${parent.sidecars}/tool-results/flood.txt`);
  writeFile(join(parent.sidecars, 'tool-results', 'flood.txt'), 'the whole flood');
  writeFile(join(parent.sidecars, 'tool-results', 'later.txt'), 'parent only');
  const sessions = [(await session(parent.save().id)).key];
  const fork = await call('forks.branch', { session: sessions[0], name: 'heir' });
  expect(await call('organise.previewForget', { sessions })).toEqual({ lastCopies: 0, forks: ['heir'] });

  await call('organise.forget', { sessions, deleteFromStore: true });
  expect(existsSync(parent.path)).toBe(false);
  expect(await search('inherited')).toMatchObject([{ id: fork.id }]);
  expect(await search('parent only')).toEqual([]);
  const [agent, bash] = (await call('reader.rows', { session: fork.key, count: 2 })).rows;
  expect((await call('reader.rows', { session: fork.key, within: [agent.key], count: 1 })).rows).toMatchObject([
    { text: 'inherited' },
  ]);
  expect(await call('reader.tool', { session: fork.key, key: bash.key })).toMatchObject({ output: 'the whole flood' });
});

test('an excluded project is not imported until it is included again', async () => {
  const { scratch, call, session } = openReprise();
  await call('organise.exclude', { sessions: [(await session(newTranscript(scratch).turn('old').save().id)).key] });
  const { id } = newTranscript(scratch).turn('new').save();
  await expect(session(id)).rejects.toThrow('No session');
  const { excluded } = await call('settings.read', {});
  expect(await call('settings.storedBytes', {})).toEqual([[1, expect.any(Number)]]);
  await call('settings.include', excluded[0]);
  expect(await session(id)).toMatchObject({ title: 'new' });
});

test('the plans of an excluded project stay out, and those of other projects come in', async () => {
  const { scratch, call, session, services } = openReprise();
  await call('organise.exclude', { sessions: [(await session(newTranscript(scratch).turn('old').save().id)).key] });
  for (const [slug, cwd] of [
    ['private', scratch.project],
    ['wanted', '/elsewhere'],
  ]) {
    const transcript = newTranscript(scratch, { cwd });
    transcript.prompt('plan it', { slug });
    transcript.save();
    writeFile(join(scratch.store, 'plans', `${slug}.md`), 'The plan');
  }
  await call('import.catchUp', {});
  expect([...pagesOfFilesUnder(services.library, 1, 'plans')].flat().map(({ path }) => path)).toEqual([
    'plans/wanted.md',
  ]);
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
