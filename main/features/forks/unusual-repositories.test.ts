import { existsSync, mkdirSync, readlinkSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWithClaude } from '../../../e2e/harness/driving.ts';
import { commitAll, git, repriseJson } from '../../../e2e/harness/programs.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { explore } from './explore.ts';

async function repository() {
  const reprise = await openWithClaude();
  const { scratch, services, call, session } = reprise;
  scratch.write('src/a.txt', 'a\n');
  await commitAll(scratch, 'start');
  const sessionIn = async (folder: string) =>
    (
      await session(
        newTranscript(scratch, { cwd: join(scratch.project, folder) })
          .turn('baseline')
          .save().id,
      )
    ).key;
  return {
    ...reprise,
    sessionIn,
    /** The prompts go nowhere: each test does the forks' work itself. */
    async fork(folder = '') {
      const request = { prompts: ['one', 'two'], strategy: 'worktrees', mode: 'default' };
      return explore(services, async () => {}, { session: await sessionIn(folder), ...request });
    },
    changed: async (a, b) => (await call('forks.files', { left: a.key, right: b.key })).map(({ path }) => path),
    remove: ({ key }, confirmed = false) => call('forks.removeWorktree', { session: key, confirmed }),
    keep: ({ key }) => call('forks.commitWork', { session: key }),
    /** What a fork's branch has changed. */
    committed: ({ worktreeBranch }) => git(scratch, ['diff', '--name-only', 'main', worktreeBranch]),
  };
}

/** Git distrusts an entry that is as new as its index. */
function backdate(path: string, year: number): void {
  utimesSync(path, new Date(year, 0), new Date(year, 0));
}

test('a file in a submodule’s folder is not deleted unasked', async () => {
  const { scratch, call, fork, remove } = await repository();
  scratch.write('vendor/lib.c', 'lib\n');
  await commitAll({ ...scratch, project: join(scratch.project, 'vendor') }, 'lib');
  await commitAll(scratch, 'submodule');
  const [used, spare] = await fork();
  const patch = writeFile(join(used.cwd, 'vendor/patch.c'), 'precious');
  await expect(remove(used)).rejects.toThrow('deletes the repository in vendor');
  await call('organise.forget', { sessions: [used.key, spare.key] });
  expect([existsSync(patch), existsSync(spare.cwd)]).toEqual([true, false]);
});

test('repositories begun in a fork are named before they are removed', async () => {
  const { scratch, fork, changed, remove } = await repository();
  const [a, b] = await fork();
  writeFile(join(a.cwd, 'tool/main.rs'), 'fn main() {}\n');
  for (const folder of ['tool', 'src']) await git(scratch, ['init', '-q'], join(a.cwd, folder));
  expect(await changed(a, b)).toEqual([]);
  await expect(remove(a)).rejects.toThrow('deletes the repository in src and the repository in tool.');
  await remove(a, true);
});

test('work outside a sparse checkout, or in a file assumed unchanged, is compared and kept', async () => {
  const { scratch, fork, changed, keep, committed } = await repository();
  for (const name of ['guide', 'untouched']) scratch.write(`docs/${name}.md`, name);
  await commitAll(scratch, 'docs');
  await git(scratch, ['sparse-checkout', 'set', 'src']);
  const [a, b] = await fork();
  await git(scratch, ['update-index', '--assume-unchanged', 'src/a.txt'], a.cwd);
  const work = ['docs/guide.md', 'src/a.txt', 'tests/new.txt'];
  for (const path of work) writeFile(join(a.cwd, path), 'precious\n');
  expect(await changed(a, b)).toEqual(work);
  await keep(a);
  expect(await committed(a)).toBe(work.join('\n'));
});

test('a filtered file is never committed in the clear, nor deleted unasked', async () => {
  const { scratch, call, fork, changed, keep, remove, committed } = await repository();
  await git(scratch, ['config', 'filter.crypt.clean', 'base64']);
  scratch.write('.gitattributes', '*.secret filter=crypt\n');
  const secret = scratch.write('prod.secret', 'PASSWORD=hunter2\n');
  await commitAll(scratch, 'secret');
  backdate(secret, 2020);
  const [a, b] = await fork();
  await keep(b);
  expect(await committed(b)).toBe('');

  backdate(join(b.cwd, 'prod.secret'), 2021);
  await git(scratch, ['status'], b.cwd);
  expect(await changed(a, b)).toEqual([]);

  await git(scratch, ['update-index', '--assume-unchanged', 'prod.secret'], a.cwd);
  for (const path of ['prod.secret', 'keys/new.secret', 'src/a.txt']) writeFile(join(a.cwd, path), 'changed\n');
  const { scores } = await call('forks.compare', { left: a.key, right: b.key });
  expect(scores.map(({ leftOut }) => leftOut)).toEqual([['prod.secret', 'keys/new.secret'], []]);
  await expect(remove(a)).rejects.toThrow('deletes files that only you can commit (prod.secret, keys/new.secret).');
  expect(await committed(a)).toBe('src/a.txt');
  await remove(b);
});

test('ignore rules do not stop a commit, and what they hide is named', async () => {
  const { scratch, fork, remove, committed } = await repository();
  scratch.write('.gitignore', 'src/\n');
  await commitAll(scratch, 'ignore');
  scratch.write('debug.log', 'carried\n');
  const [a, b] = await fork();
  writeFile(join(a.cwd, 'src/a.txt'), 'b\n');
  writeFile(join(a.cwd, '.gitignore'), 'src/\n*.log\nbuild/\n');
  for (const path of ['build/deep/out', 'logs/deep/new.log', 'src/new.txt']) writeFile(join(a.cwd, path), 'precious');
  await expect(remove(a)).rejects.toThrow('files that git ignores (build/, debug.log, logs/deep/new.log, src/new.txt)');
  expect(await committed(a)).toBe('.gitignore\nsrc/a.txt');

  mkdirSync(join(b.cwd, 'empty/src'), { recursive: true });
  await remove(b);
});

test.for(['notes/', 'notes/*'])('a folder that “%s” ignores is not offered worktrees', async (rule) => {
  const { scratch, call, sessionIn } = await repository();
  scratch.write('.gitignore', `${rule}\nsrc/\n`);
  scratch.write('notes/main.py', 'x');
  const isOffered = async (folder) => call('forks.canIsolate', { session: await sessionIn(folder) });
  expect([await isOffered('notes'), await isOffered('src')]).toEqual([false, true]);
});

test('folders that have become a file and a link are copied and kept as they are', async () => {
  const { scratch, fork, keep, committed } = await repository();
  scratch.write('docs/guide.md', 'guide\n');
  await commitAll(scratch, 'docs');
  rmSync(join(scratch.project, 'docs'), { recursive: true });
  scratch.write('docs', 'file');
  const shared = join(scratch.home, 'shared');
  renameSync(join(scratch.project, 'src'), shared);
  symlinkSync(shared, join(scratch.project, 'src'));
  const [a] = await fork();
  await keep(a);
  expect(readlinkSync(join(a.cwd, 'src'))).toBe(shared);
  expect(await committed(a)).toBe('docs\ndocs/guide.md\nsrc\nsrc/a.txt');
});

test('strict settings do not stop a fork, and a local override stays out of its branch', async () => {
  const { scratch, fork, remove, committed } = await repository();
  await git(scratch, ['update-index', '--skip-worktree', 'src/a.txt']);
  scratch.write('src/a.txt', 'LOCAL PASSWORD\n');
  for (const name of ['core.autocrlf', 'core.safecrlf', 'core.splitIndex', 'core.ignoreStat', 'commit.gpgSign'])
    await git(scratch, ['config', name, 'true']);
  const [a] = await fork();
  writeFile(join(a.cwd, 'new file.txt'), 'new\n');
  await remove(a, true);
  expect(await committed(a)).toBe('new file.txt');
});

test('what a fork began with outlasts git gc, and goes with the fork', async () => {
  const { scratch, call, fork, changed, remove } = await repository();
  scratch.write('src/a.txt', 'uncommitted\n');
  const [deleted, forgotten] = await fork();
  rmSync(deleted.cwd, { recursive: true });
  const [a, b] = await fork();
  await git(scratch, ['gc', '-q', '--prune=now']);
  writeFile(join(a.cwd, 'work.txt'), 'work');
  expect(await changed(a, b)).toEqual(['work.txt']);

  await remove(a, true);
  rmSync(b.cwd, { recursive: true });
  await remove(b);
  await call('organise.forget', { sessions: [forgotten.key] });
  expect(await git(scratch, ['for-each-ref', '--format=%(refname)'])).not.toMatch(/^refs\/(?!heads)/m);
});

test('forks are compared by what each holds, though they began from different files', async () => {
  const { scratch, call, fork } = await repository();
  scratch.write('top.txt', 'top\n');
  const [a] = await fork('src');
  scratch.write('src/a.txt', 'later\n');
  const [b] = await fork('src');
  writeFile(join(a.cwd, 'a.txt'), 'mine\n');
  rmSync(join(a.cwd, '../top.txt'));
  writeFile(join(a.cwd, 'latin1.txt'), Buffer.from('é', 'latin1'));
  writeFile(join(b.cwd, 'latin1.txt'), Buffer.from('è', 'latin1'));
  for (const { cwd } of [a, b]) writeFile(join(cwd, 'same.bin'), '\0');

  const pair = { left: a.key, right: b.key };
  expect((await call('forks.files', pair)).filter(({ same }) => same)).toMatchObject([{ path: 'same.bin' }]);
  expect(await call('forks.fileDiff', { ...pair, path: 'a.txt', between: 'base-right' })).toEqual([]);
  expect((await repriseJson(scratch, 'diff', a.id, b.id)).files.slice(0, 3)).toEqual([
    { path: join(a.cwd, '../top.txt'), left: null, right: 'top\n' },
    { path: join(a.cwd, 'a.txt'), left: 'mine\n', right: 'later\n' },
    { path: join(a.cwd, 'latin1.txt'), left: null, right: null },
  ]);
});
