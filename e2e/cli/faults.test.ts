import { closeSync, cpSync, existsSync, openSync, readdirSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { projectRoot } from '../../build/runtime.js';
import { importFile } from '../../main/features/import/import-file.ts';
import { connect, formatVersion } from '../../main/library/database.ts';
import { migrations } from '../../main/library/migrations.ts';
import { logPath, writeLog } from '../../main/system/log.ts';
import { noise } from '../harness/arbitraries.ts';
import { openReprise, useScratch } from '../harness/library.ts';
import { COMMAND_LINE, NODE, reprise, repriseJson, runProgram, startReprise } from '../harness/programs.ts';
import { writeFile } from '../harness/scratch.ts';
import { newTranscript } from '../harness/transcripts.ts';

const FIXTURES = join(projectRoot, 'e2e', 'fixtures');
const libraryFile = (scratch, name) => join(scratch.env.REPRISE_HOME, 'library', name);
const exported = async (scratch, id) =>
  (await reprise(scratch, ['export', id, '--format', 'jsonl', '--no-redact'])).stdout;

function bulky(scratch, prompt, calls = 30) {
  const transcript = newTranscript(scratch).turn(prompt);
  for (let call = 0; call < calls; call++) transcript.bash(`call ${call}`, noise());
  return transcript.turn(`${prompt} ends`).save();
}

async function sweptLibrary(count, calls) {
  const scratch = useScratch();
  const transcripts = Array.from({ length: count }, (_, index) => bulky(scratch, `session ${index}`, calls));
  await repriseJson(scratch, 'import');
  rmSync(scratch.store, { recursive: true });
  return { scratch, transcripts };
}

function overwrite(path, position, length) {
  const descriptor = openSync(path, 'r+');
  writeSync(descriptor, Buffer.alloc(length, 0xa5), 0, length, position);
  closeSync(descriptor);
}

/** Kills a command at a moment that moves later with each round, across the time that an unharmed run takes. */
async function killAt(scratch, args, share, wholeMs) {
  const { child, exited } = startReprise(scratch, args);
  await setTimeout(wholeMs * (0.5 + 0.6 * share));
  child.kill('SIGKILL');
  await exited;
}

async function timed(work) {
  const start = performance.now();
  await work;
  return performance.now() - start;
}

test('kill -9 during a restore or a forget leaves each session whole or wholly gone', async () => {
  const { scratch, transcripts } = await sweptLibrary(9, 40);
  const [first, ...rest] = transcripts;
  const restoreMs = await timed(repriseJson(scratch, 'restore', first.id));
  const forgetMs = await timed(repriseJson(scratch, 'forget', first.id, '--yes'));
  for (const [round, { id, path, text }] of rest.entries()) {
    await killAt(scratch, ['restore', id], round / rest.length, restoreMs);
    expect(!existsSync(path) || readFileSync(path, 'utf8') === text()).toBe(true);
    expect((await exported(scratch, id)) === text()).toBe(true);
    await killAt(scratch, ['forget', id, '--yes'], round / rest.length, forgetMs);
    const left = await exported(scratch, id);
    expect(left === '' || left === text()).toBe(true);
    expect(await repriseJson(scratch, 'search', `"session ${round + 1} ends"`)).toHaveLength(left === '' ? 0 : 1);
  }
  expect(await repriseJson(scratch, 'doctor')).toMatchObject({ ok: true });
});

test('Ctrl+C during an export leaves no partial file', async () => {
  const scratch = useScratch();
  const { id } = bulky(scratch, 'long', 600);
  const out = join(scratch.root, 'out', 'backup.zip');
  const names = () => (existsSync(dirname(out)) ? readdirSync(dirname(out)) : []);
  const { child, exited } = startReprise(scratch, ['export', id, '--format', 'bundle', '--out', out]);
  await expect.poll(names, { interval: 2, timeout: 30_000 }).toHaveLength(1);
  child.kill('SIGINT');
  await exited;
  expect(names().filter((name) => name !== 'backup.zip')).toEqual([]);
});

test('what a dead process had unpacked is removed, and a live one’s is not', async () => {
  const scratch = useScratch();
  const { child, exited } = startReprise(scratch, ['import']);
  await exited;
  const paths = [child.pid, process.pid].map((pid) => writeFile(libraryFile(scratch, `staging-${pid}-a/0`), 'text'));
  await repriseJson(scratch, 'list');
  expect(paths.map((path) => existsSync(dirname(path)))).toEqual([false, true]);
});

test('kill -9 during a migration leaves the old format or the new one, and every byte', async () => {
  const { scratch, transcripts } = await sweptLibrary(3, 60);
  const script = writeFile(
    join(scratch.root, 'migrate.mts'),
    `import { migrations } from '${projectRoot}main/library/migrations.ts';
     import { openArchive } from '${projectRoot}main/library/open-archive.ts';
     import { once } from 'node:events';
     import { Worker } from 'node:worker_threads';
     await once(new Worker('setTimeout(() => process.kill(process.pid, 9), ' + process.argv[3] + ')', { eval: true }), 'online');
     openArchive(process.argv[2], [...migrations, { name: 'rewrite', sql: 'create table moved as select * from block; delete from block; insert into block select * from moved' }]);`,
  );
  const blocks = (path) => connect(path).all('select file, offset, checksum, length(data) from block order by id');
  const before = blocks(libraryFile(scratch, 'archive.db'));
  for (const delay of [0, 15, 30, 60, 120, 400]) {
    const copy = join(scratch.root, `archive-${delay}.db`);
    cpSync(libraryFile(scratch, 'archive.db'), copy);
    await runProgram(NODE, [script, copy, `${delay}`], scratch.env, scratch.home);
    expect([migrations.length, migrations.length + 1]).toContain(formatVersion(connect(copy)));
    expect(blocks(copy)).toEqual(before);
  }
  expect((await exported(scratch, transcripts[0].id)) === transcripts[0].text()).toBe(true);
});

test('on a full disk the cause is named, what was kept stays readable, and the rest follows later', async () => {
  const scratch = useScratch();
  const kept = newTranscript(scratch).turn('kept').save();
  await repriseJson(scratch, 'import');
  const late = bulky(scratch, 'late', 100);
  const cramped = (...args) =>
    runProgram(
      '/bin/sh',
      ['-c', 'trap "" XFSZ; ulimit -f 1000; exec "$@"', 'sh', NODE, COMMAND_LINE, ...args],
      scratch.env,
      scratch.home,
    );
  expect(await cramped('import')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/could not be updated: .*disk/),
  });
  expect((await cramped('show', kept.id)).stdout).toContain('kept');
  expect((await exported(scratch, late.id)) === late.text()).toBe(true);
});

test('a store that cannot be written to says so, and the session stays in the library', async () => {
  const { scratch, transcripts } = await sweptLibrary(1, 1);
  writeFile(scratch.store, 'a file where the store was');
  expect(await reprise(scratch, ['restore', transcripts[0].id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(scratch.store),
  });
  expect(await exported(scratch, transcripts[0].id)).toBe(transcripts[0].text());
});

test.for([
  ['its first page', () => [0, 4096], 0],
  ['a block', (size) => [size / 2, 100], 1],
  ['a run of pages', (size) => [8192 * Math.floor(size / 16_384), 8192 * 4], 2],
])('an archive with damage to %s is set aside, and the rest is salvaged', async ([, where, mostHarmed]) => {
  const { scratch, transcripts } = await sweptLibrary(5, 30);
  const archive = libraryFile(scratch, 'archive.db');
  overwrite(archive, ...where(readFileSync(archive).length));
  await reprise(scratch, ['doctor']);
  const { ok, checks } = await repriseJson(scratch, 'doctor');
  expect({ ok, repairs: checks.filter(({ subject }) => subject === 'Repair').length }).toEqual({
    ok: true,
    repairs: 1,
  });
  expect(readdirSync(libraryFile(scratch, '')).filter((name) => /damaged.*db$/.test(name))).toHaveLength(1);
  const texts = await Promise.all(transcripts.map(({ id }) => exported(scratch, id)));
  expect(texts.filter((text, index) => text !== transcripts[index].text()).length).toBeLessThanOrEqual(mostHarmed);
  for (const [index, text] of texts.entries())
    expect(text.length).toBeGreaterThan(transcripts[index].text().length / 2);
});

test('damage to the index that shows only on use is repaired at once', async () => {
  const { scratch, transcripts } = await sweptLibrary(1, 5);
  const index = connect(libraryFile(scratch, 'index.db'));
  index.run("update chunk set data = x'40000000ffffffff'");
  index.close();
  expect(await repriseJson(scratch, 'search', 'ends')).toMatchObject([{ sessionId: transcripts[0].id }]);
});

test('on a Node whose zstd works differently, no sound block is taken for damaged, even in a repair', async () => {
  const { scratch, transcripts } = await sweptLibrary(1, 5);
  const [{ id, text }] = transcripts;
  const changed = scratch.write(
    'changed.cjs',
    `Object.getPrototypeOf(require('node:zlib').createZstdDecompress()._handle).writeSync = () => {};`,
  );
  const show = () => runProgram(NODE, ['-r', changed, COMMAND_LINE, 'show', id], scratch.env, scratch.home);
  const refusal = { code: 1, stderr: expect.stringContaining('cannot read its library on Node') };
  expect(await show()).toMatchObject(refusal);
  expect(readdirSync(libraryFile(scratch, '')).join()).not.toContain('damaged');

  overwrite(libraryFile(scratch, 'archive.db'), 0, 100);
  expect(await show()).toMatchObject(refusal);
  expect((await exported(scratch, id)) === text()).toBe(true);
});

test('a library and a bundle of every format version still open', async () => {
  for (const version of migrations.keys()) {
    const scratch = useScratch();
    writeFile(libraryFile(scratch, 'archive.db'), readFileSync(join(FIXTURES, `library-${version + 1}.db`)));
    const fromLibrary = openReprise(scratch);
    const fromBundle = openReprise();
    await importFile(fromBundle.services, join(FIXTURES, 'bundle-1.zip'));
    for (const { search, services } of [fromLibrary, fromBundle]) {
      const [{ session }] = await search('"kept by a subagent"');
      expect(services.sessions.get(session)).toMatchObject({
        name: 'fixture',
        pinned: true,
        tags: ['old'],
        cwd: '/projects/shop',
      });
    }
  }
});

test('the log rotates, and holds no error’s message', () => {
  const { home } = useScratch();
  writeFile(logPath(home), 'x'.repeat(1_000_001));
  writeLog(home, 'reader.rows failed', new Error('private words\n    at private (words.js:1:1)'));
  expect(readFileSync(logPath(home), 'utf8')).toMatch(/reader\.rows failed \[Error\]\n {4}at /);
  expect(readFileSync(logPath(home), 'utf8')).not.toContain('private');
  expect(existsSync(`${logPath(home)}.1`)).toBe(true);
});
