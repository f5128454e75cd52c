import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fieldsOf, type Git, gitFields, gitIn } from './git.ts';
import { inTemporaryFolder } from './temporary.ts';

const PLAIN = ['commit.gpgSign=false', 'core.safecrlf=false', 'core.ignoreStat=false'];

const filterSettings = (git: Git): Promise<string[]> =>
  gitFields(git('config', '--null', '--name-only', '--get-regexp', String.raw`^filter\.`));

/** Git for commands that read or write the working files, which would otherwise run the repository's filters. */
export async function gitWithoutFilters(directory: string, env: NodeJS.ProcessEnv, indexFile?: string): Promise<Git> {
  const names = await filterSettings(gitIn(directory, env));
  const off = names.map((name) => `${name}=${name.endsWith('.required') ? 'false' : ''}`);
  return gitIn(directory, env, [...PLAIN, ...off], indexFile);
}

/** The paths that the repository stores in another form than the disk does, as git-crypt and Git LFS make it. */
export async function filteredAmong(git: Git, paths: string[]): Promise<Set<string>> {
  const drivers = new Set(
    (await filterSettings(git)).flatMap((name) => /^filter\.(.*)\.(?:clean|process)$/.exec(name)?.[1] ?? []),
  );
  if (drivers.size === 0) return new Set();
  // Each answer is a path, the attribute's name and its value.
  const answers = (await git.fed(paths, 'check-attr', '--stdin', '-z', 'filter')).split('\0');
  return new Set(paths.filter((_, index) => drivers.has(answers[3 * index + 2] ?? '')));
}

/** The lines of a `-z` listing of an index or a tree, by path. */
export function entriesOf(listing: string): Map<string, string> {
  return new Map(fieldsOf(listing).map((line) => [line.slice(line.indexOf('\t') + 1), line]));
}

/** The untracked folders that are repositories. Git could record at most a pointer to each. */
export async function nestedRepositories(git: Git): Promise<string[]> {
  const untracked = fieldsOf(await git('ls-files', '--others', '--exclude-standard', '-z'));
  return untracked.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
}

/** The git tree of a worktree's files as they are now, untracked ones too. Its own index is not touched. */
export function snapshot(worktree: string, env: NodeJS.ProcessEnv): Promise<string> {
  return inTemporaryFolder(join(tmpdir(), 'reprise-'), async (folder) => {
    const index = join(folder, 'index');
    const own = resolve(worktree, (await gitIn(worktree, env)('rev-parse', '--git-path', 'index')).trim());
    // Starting from its index spares hashing the files that have not changed. Git trusts them by the index's own time.
    await cp(own, index, { preserveTimestamps: true }).catch(() => {});
    const git = await gitWithoutFilters(worktree, env, index);
    await resetMisleadingEntries(git, worktree);
    const exclusions = (await nestedRepositories(git)).map((path) => `:(exclude,literal)${path}`);
    await git('add', '--all', '--sparse', '--', '.', ...exclusions);
    return (await git('write-tree')).trim();
  });
}

/** Makes git read the files whose entries need not match the disk: filtered ones, and those that it was told to skip. */
async function resetMisleadingEntries(git: Git, worktree: string): Promise<void> {
  const entries = entriesOf(await git('ls-files', '--stage', '-v', '-z'));
  const filtered = await filteredAmong(git, [...entries.keys()]);
  const misleading = [...entries]
    .filter(([path, line]) => (filtered.has(path) || !line.startsWith('H')) && existsSync(join(worktree, path)))
    .map(([, line]) => line.slice('H '.length));
  if (misleading.length > 0) await git.fed(misleading, 'update-index', '-z', '--index-info');
}

export async function pathsBetween(git: Git, from: string, to: string): Promise<string[]> {
  return fieldsOf(await git('diff-tree', '-r', '--name-only', '--no-renames', '-z', from, to));
}

/** Without its filters, git also lists a filtered file that was only touched. */
export async function unstagedPaths(git: Git): Promise<string[]> {
  return fieldsOf(await git('ls-files', '--modified', '--others', '--exclude-standard', '-z'));
}

export async function stagedPaths(git: Git): Promise<string[]> {
  return fieldsOf(await git('diff-index', '--cached', '--name-only', '-z', 'HEAD', '--'));
}

/** Stages paths as a tree has them, which neither ignore rules nor a sparse checkout can refuse. */
export async function stageFrom(git: Git, tree: string, paths: string[]): Promise<void> {
  const entries = entriesOf(await git('ls-tree', '-r', '-z', tree));
  const lines = paths.map((path) => entries.get(path) ?? `0 ${'0'.repeat(tree.length)}\t${path}`);
  await git.fed(lines, 'update-index', '-z', '--index-info');
}
