import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { claudePrint, prepareStore } from '../../../e2e/harness/claude.ts';
import { openWithClaude } from '../../../e2e/harness/driving.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { reprise, repriseJson } from '../../../e2e/harness/programs.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { importFile } from './import-file.ts';

async function bundleOf(scratch, ...refs) {
  const path = join(scratch.root, `${crypto.randomUUID()}.zip`);
  expect(await reprise(scratch, ['export', ...refs, '--format', 'bundle', '--out', path])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('not redacted'),
  });
  return path;
}

test('a session moves to a second home and folder, where the real CLI resumes it with its full history', async () => {
  const [here, there] = [await openWithClaude(), await openWithClaude({}, 'elsewhere')];
  const [same, changed] = ['same.txt', 'changed.txt'].map((name) => here.scratch.write(name, 'original text\n'));
  here.api.on(
    'Inspect',
    ...[same, changed].map((file_path) => ({ tool: 'Read', input: { file_path } })),
    'Inspected both.',
  );
  const id = await claudePrint(here.scratch, 'Inspect', '--name', 'traveller');
  await here.call('organise.tag', { sessions: [(await here.session(id)).key], tag: 'moving', on: true });
  const bundle = await bundleOf(here.scratch, id);
  there.scratch.write('same.txt', 'original text\n');
  there.scratch.write('changed.txt', 'other text\n');

  const totals = await repriseJson(there.scratch, 'import', bundle, '--dir', there.scratch.project);
  expect(await repriseJson(there.scratch, 'import', bundle, '--dir', there.scratch.project)).toEqual(totals);
  const { key, ...row } = await there.session(id);
  expect(row).toMatchObject({
    name: 'traveller',
    tags: ['moving'],
    cwd: there.scratch.project,
    inStore: false,
    purged: false,
  });
  expect((await repriseJson(there.scratch, 'stale', id)).files.map(({ state }) => state)).toEqual([
    'unchanged',
    'changed',
  ]);

  prepareStore(there.scratch.store, []);
  expect(await there.call('continue.check', { session: key })).toMatchObject({
    mode: 'default',
    blocker: { code: 'untrusted' },
  });
  const { path } = await repriseJson(there.scratch, 'restore', id);
  expect(readFileSync(path).equals(readFileSync(here.services.sessions.transcriptPath(1)))).toBe(true);
  await claudePrint(there.scratch, 'Carry on', '--resume', 'traveller');
  expect(there.api.lastSent()).toMatch(/Inspect.*original text.*Inspected both\..*Carry on/);
});

test('a backup holds every revision, sidecar and link, and a fork alone brings what it borrows', async () => {
  const here = openReprise();
  const parent = newTranscript(here.scratch).turn('start');
  parent.tool('Agent', { prompt: 'look' }, 'found', { agentId: 'a1b2c3' });
  newTranscript(here.scratch, { id: parent.id, agentId: 'a1b2c3' }).turn('look', 'in the subagent').save();
  const fork = await here.call('forks.branch', { session: (await here.session(parent.save().id)).key, name: 'fork' });
  rmSync(parent.path);
  await here.session(parent.turn('only in the new file').save().id);

  const restored = openReprise();
  await importFile(restored.services, await bundleOf(here.scratch, '--all'));
  expect(await restored.texts(parent.id)).toEqual(await here.texts(parent.id));
  expect(await restored.session(fork.id)).toMatchObject({ parentId: parent.id, forkTurn: 1 });
  const alone = openReprise();
  await importFile(alone.services, await bundleOf(here.scratch, fork.id));
  expect(await alone.search('in the subagent')).toMatchObject([{ id: fork.id }]);
});

test('a transcript from Windows follows the chosen folder, and nothing outside it is looked at', async () => {
  const { scratch, services, call } = openReprise();
  const transcript = newTranscript(scratch, { cwd: String.raw`C:\Users\dev\shop` }).turn('hello');
  transcript.read(String.raw`C:\Users\dev\shop\src\a.ts`, 'same\n');
  transcript.read(String.raw`C:\Users\dev\shop\..\private`, 'x');
  transcript.read(writeFile(join(scratch.home, 'private'), 'y'), 'x');
  const file = scratch.write('src/a.ts', 'same\r\n');
  const saved = writeFile(join(scratch.root, 'saved as.jsonl'), `\uFEFF${transcript.text().replaceAll('\n', '\r\n')}`);
  const [session] = await importFile(services, saved);
  expect(await call('continue.check', { session })).toMatchObject({
    blocker: { message: expect.stringContaining('another machine') },
  });
  await importFile(services, saved, scratch.project);
  expect(services.sessions.list()).toMatchObject([{ id: transcript.id }]);
  expect((await call('staleness.check', { session })).files).toMatchObject([
    { path: file, state: 'unchanged' },
    { state: 'unknown' },
  ]);
});

test('the same id with other content keeps both, once', async () => {
  const { scratch, services, call, texts } = openReprise();
  const transcript = newTranscript(scratch).turn('shared').save();
  await call('import.catchUp', {});
  const elsewhere = writeFile(
    join(scratch.root, `${transcript.id}.jsonl`),
    transcript.turn('went on elsewhere').text(),
  );
  const [first, second] = [await importFile(services, elsewhere), await importFile(services, elsewhere)];
  expect(second).toEqual(first);
  expect(services.sessions.list()).toHaveLength(2);
  expect(await texts(transcript.id)).toEqual(['shared', 'Done.']);
  expect(await texts(services.sessions.get(first[0]).id)).toContain('went on elsewhere');
});

async function craft(scratch, change) {
  const text = newTranscript(scratch).turn('hello').text();
  const session = (id) => ({
    id,
    directory: '/p',
    notes: {},
    files: [
      {
        entry: 'files/aa/t',
        path: `projects/-p/${id}.jsonl`,
        modifiedAt: 0,
        sha256: createHash('sha256').update(text).digest('hex'),
      },
    ],
  });
  const manifest = { format: 'reprise-bundle', version: 1, sessions: [session('good'), session('second')] };
  change(manifest.sessions[1], manifest);
  const zip = new ZipFile();
  zip.addBuffer(Buffer.from(text), 'files/aa/t');
  zip.addBuffer(Buffer.from(JSON.stringify(manifest)), 'manifest.json');
  zip.end();
  return buffer(zip.outputStream);
}

test('a bad bundle is refused with its cause, and nothing is half imported', async () => {
  const { scratch, services } = openReprise();
  const sound = await craft(scratch, () => {});
  const oversized = await craft(scratch, (session) => (session.files = Array(20).fill(session.files[0])));
  oversized.writeUInt32LE(4e9, oversized.indexOf('PK\u0001\u0002') + 24);
  const cases = [
    [
      await craft(scratch, (session) => (session.files[0].path = 'projects/../../x/second.jsonl')),
      'escapes its folder',
    ],
    [await craft(scratch, (session) => (session.files[0].path = 'hooks/run.sh')), 'not a file of the session'],
    [await craft(scratch, (session) => (session.id = '../up')), 'is not a session id'],
    [await craft(scratch, (session) => (session.files[0].sha256 = '0')), 'fails its checksum'],
    [await craft(scratch, (session) => (session.files[0].entry = 'absent')), 'lacks absent'],
    [await craft(scratch, (_, manifest) => (manifest.version = 2)), 'Update Reprise'],
    [Buffer.from(sound.toString('latin1').replaceAll('files/aa/t', '../../aa/t'), 'latin1'), 'invalid relative path'],
    [oversized, 'over 50 GB'],
    [sound.subarray(0, -30), 'was not imported'],
    ['just words', 'neither a Reprise bundle nor'],
  ];
  for (const [bytes, cause] of cases)
    await expect(importFile(services, writeFile(join(scratch.root, 'bad.zip'), bytes))).rejects.toThrow(cause);
  expect(services.sessions.list()).toEqual([]);
  expect(readdirSync(services.library.folder).filter((name) => name.startsWith('staging'))).toEqual([]);
});

test('an imported session brings no launch options or directory with it', async () => {
  const { scratch, services, call } = openReprise();
  const bundle = await craft(
    scratch,
    (session) => (session.notes = { directory: scratch.project, launch: { settingsFiles: ['/x'] }, foreign: false }),
  );
  const [, session] = await importFile(services, writeFile(join(scratch.root, 'a.zip'), bundle));
  expect(await call('continue.check', { session })).toEqual(
    expect.objectContaining({ launch: {}, blocker: expect.objectContaining({ code: 'no-directory' }) }),
  );
});

test('a bundle with any byte damaged is imported whole or not at all', async () => {
  const { scratch, services, texts } = openReprise();
  const sound = await craft(scratch, () => {});
  await fc.assert(
    fc.asyncProperty(fc.nat(sound.length - 1), fc.nat(255), async (at, byte) => {
      const before = services.sessions.list().length;
      const path = writeFile(join(scratch.root, 'fuzzed.zip'), Buffer.from(sound).fill(byte, at, at + 1));
      const outcome = await importFile(services, path).catch((error) => error);
      if (outcome instanceof Error)
        expect([outcome.code, services.sessions.list().length]).toEqual(['bad-file', before]);
      else for (const key of outcome) expect(await texts(services.sessions.get(key).id)).toEqual(['hello', 'Done.']);
    }),
    { numRuns: Number(process.env.VITEST_FUZZ_RUNS ?? 300) },
  );
});
