import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
  globSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { sessionSteps } from '../../../e2e/harness/arbitraries.ts';
import { openReprise, useScratch } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { pagesOfFilesUnder } from '../../library/files.ts';
import { followStores } from './follow-stores.ts';

const archived = ({ library }) =>
  [...pagesOfFilesUnder(library, 1, '')].flat().map((file) => ({
    ...file,
    text: Buffer.concat([...readFileBytes(library, file)]).toString(),
  }));

test('importing a file in arbitrary pieces equals importing it whole', async () => {
  const { scratch, services, call, items, session, search } = openReprise();
  await fc.assert(
    fc.asyncProperty(sessionSteps, fc.array(fc.nat(), { maxLength: 24 }), async (steps, cuts) => {
      const whole = newTranscript(scratch).turn('start');
      for (const step of steps) step(whole);
      const bytes = Buffer.from(whole.save().text());
      const pieces = newTranscript(scratch);
      writeFile(pieces.path, '');
      let written = 0;
      for (const end of [...cuts.map((cut) => cut % bytes.length).toSorted((a, b) => a - b), bytes.length]) {
        appendFileSync(pieces.path, bytes.subarray(written, (written = end)));
        await services.importer.importPaths([pieces.path]);
      }

      const describe = async ({ id }) => ({
        history: await items(id),
        context: await items(id, 'context'),
        row: { ...(await session(id)), key: 0, id: '', parentId: null, forkTurn: null, forkAt: null },
        found: (await call('search.query', { text: '?', limit: 1000, within: (await session(id)).key })).hits.map(
          (hit) => hit.snippet,
        ),
      });
      expect(await describe(pieces)).toEqual(await describe(whole));
      expect(
        archived(services)
          .filter(({ path }) => path.includes(pieces.id))
          .map(({ text }) => text),
      ).toEqual([bytes.toString()]);
    }),
    { numRuns: 30 },
  );
  expect(await search('start')).not.toEqual([]);
});

test('sidecars and plans are kept byte for byte, and keys, settings and memory never', async () => {
  const { scratch, services, call } = openReprise();
  const main = newTranscript(scratch).turn('hello').save();
  const agent = newTranscript(scratch, { id: main.id, agentId: 'a1' }).turn('look').save();
  const kept = [
    main.path,
    agent.path,
    writeFile(join(main.sidecars, 'tool-results', 'big.txt'), 'no newline'),
    writeFile(join(scratch.store, 'plans', 'plan.md'), '# Plan\r\n'),
  ];
  for (const path of [
    'settings.json',
    '.credentials.json',
    'sessions/1.key',
    `projects/x/${main.id}/a.key`,
    'projects/x/memory/MEMORY.md',
  ])
    writeFile(join(scratch.store, path), 'private');
  symlinkSync(scratch.write('secret.txt', 'private'), join(main.sidecars, 'tool-results', 'link.txt'));
  await call('import.catchUp', {});
  expect(
    archived(services)
      .map(({ text }) => text)
      .toSorted(),
  ).toEqual(kept.map((path) => readFileSync(path, 'utf8')).toSorted());
});

test('a swept session stays readable, marked as only in the library', async () => {
  const { scratch, session, texts } = openReprise();
  const { id } = newTranscript(scratch).turn('remember me').save();
  expect(await session(id)).toMatchObject({ inStore: true });
  rmSync(scratch.store, { recursive: true });
  expect(await session(id)).toMatchObject({ inStore: false });
  expect(await texts(id)).toEqual(['remember me', 'Done.']);
});

test('a file that moved is the same session', async () => {
  const { scratch, services, session } = openReprise();
  const { id, path } = newTranscript(scratch).turn('hello').save();
  const { key } = await session(id);
  mkdirSync(join(scratch.store, 'projects', '-elsewhere'));
  renameSync(path, join(scratch.store, 'projects', '-elsewhere', `${id}.jsonl`));
  expect(await session(id)).toMatchObject({ key, inStore: true });
  expect(archived(services)).toHaveLength(1);
});

test('a file that shrank or was recreated keeps its earlier lines in the history', async () => {
  const { scratch, texts } = openReprise();
  const transcript = newTranscript(scratch).turn('one', 'a').turn('two', 'b').save();
  await texts(transcript.id);
  truncateSync(transcript.path, transcript.lines[0].length);
  expect(await texts(transcript.id)).toEqual(['one', 'a', 'two', 'b']);
  expect(await texts(transcript.id, 'context')).toEqual(['one']);
  rmSync(transcript.path);
  transcript.turn('three', 'c').save();
  expect(await texts(transcript.id)).toEqual(['one', 'a', 'two', 'b', 'three', 'c']);
});

test('a rewrite that keeps the size and mtime is a new revision', async () => {
  const { scratch, services, call } = openReprise();
  const transcript = newTranscript(scratch).turn('first').save();
  utimesSync(transcript.path, 1e9, 1e9);
  await call('import.catchUp', {});
  writeFileSync(transcript.path, transcript.text().replace('first', 'other'));
  utimesSync(transcript.path, 1e9, 1e9);
  await call('import.catchUp', {});
  expect(archived(services).map(({ text }) => /first|other/.exec(text)[0])).toEqual(['first', 'other']);
});

test('a 50 MB line imports, and its end can be found', async () => {
  const { scratch, search } = openReprise();
  const transcript = newTranscript(scratch).turn('dump it');
  transcript.tool('Bash', { command: 'dump' }, `${'0123456789'.repeat(5_000_000)} finis`);
  transcript.save();
  expect(await search('finis')).toMatchObject([{ id: transcript.id }]);
});

test('a store behind a symlink is one store', async () => {
  const scratch = useScratch();
  newTranscript(scratch).turn('hello').save();
  await openReprise(scratch).call('import.catchUp', {});
  symlinkSync(scratch.store, join(scratch.home, 'link'));
  const { call } = openReprise({ ...scratch, env: { ...scratch.env, CLAUDE_CONFIG_DIR: join(scratch.home, 'link') } });
  await call('import.catchUp', {});
  expect(await call('sessions.list', {})).toMatchObject([{ inStore: true }]);
});

test.for(['deleted', 'damaged'])('a %s index is rebuilt from the archive', async (fate) => {
  const first = openReprise();
  const { id } = newTranscript(first.scratch).turn('needle').save();
  await first.session(id);
  await first.services.close();
  rmSync(first.scratch.store, { recursive: true });
  const index = join(first.services.library.folder, 'index.db');
  if (fate === 'deleted') rmSync(index);
  else writeFileSync(index, 'not a database'.repeat(1000));
  expect(await openReprise(first.scratch).search('needle')).toMatchObject([{ id }]);
});

test('the library is private to the user', async () => {
  const { scratch, services, call } = openReprise();
  newTranscript(scratch).turn('hello').save();
  await call('import.catchUp', {});
  const paths = globSync(join(dirname(services.library.folder), '**'));
  expect(paths.length).toBeGreaterThan(3);
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test('a store that appears later is watched, and its files are tailed', async () => {
  const { scratch, services } = openReprise();
  const follower = followStores(services.library, () => {}, 600_000);
  onTestFinished(() => follower.close());
  const lastPrompts = () => services.sessions.list().map((session) => session.lastPrompt);
  const transcript = newTranscript(scratch).turn('one').save();
  await expect.poll(lastPrompts, { timeout: 20_000 }).toEqual(['one']);
  transcript.turn('two').save();
  await expect.poll(lastPrompts, { timeout: 20_000 }).toEqual(['two']);
  newTranscript(scratch, { cwd: '/new/project' }).turn('three').save();
  await expect.poll(lastPrompts, { timeout: 20_000 }).toContain('three');
});
