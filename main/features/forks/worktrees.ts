import { constants, existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { cp, mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathUnder } from '../../../contract/paths.ts';
import { type ForkWorktree, readAnnotations } from '../../library/annotations.ts';
import { gitWithoutFilters, pathsBetween, snapshot, stagePaths } from '../../system/git-snapshot.ts';
import { fieldsOf, gitIn } from '../../system/git.ts';
import { isDirectory } from '../../system/repository.ts';
import type { Services } from '../services.ts';

const worktreesFolder = ({ home }: Services): string => join(realpathSync(home), 'worktrees');

/** The top of the git worktree that a directory is in. Null outside git, and before the first commit. */
export async function worktreeRoot(services: Services, directory: string | null): Promise<string | null> {
  if (directory === null || !isDirectory(directory)) return null;
  const output = await gitIn(directory, await services.shellEnv())(
    'rev-parse',
    '--show-toplevel',
    '--verify',
    'HEAD',
  ).catch(() => '');
  return output.split('\n')[0] || null;
}

export function liveWorktree(services: Services, key: number): ForkWorktree | null {
  const { worktree } = readAnnotations(services.library, key);
  return worktree && isDirectory(worktree.path) ? worktree : null;
}

function ownedWorktrees(services: Services): ForkWorktree[] {
  const forks = services.sessions.list().filter(({ worktreeBranch }) => worktreeBranch !== null);
  return forks.flatMap(({ key }) => liveWorktree(services, key) ?? []);
}

/** The worktree of Reprise's that a directory is in, whichever fork it was made for. */
export function worktreeAround(services: Services, directory: string): ForkWorktree | undefined {
  if (pathUnder(worktreesFolder(services), directory) === null) return undefined;
  return ownedWorktrees(services).find(({ path }) => pathUnder(path, directory) !== null);
}

/** The worktrees whose forks have been forgotten. */
export function orphanedWorktrees(services: Services): string[] {
  const folder = worktreesFolder(services);
  const owned = new Set(ownedWorktrees(services).map(({ path }) => path));
  const paths = isDirectory(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return paths.filter((path) => isDirectory(path) && !owned.has(path));
}

/** A worktree on a new branch, holding a copy of the original's files with their uncommitted changes. `tree` is their snapshot. */
export async function createWorktree(
  services: Services,
  original: string,
  tree: string,
  name: string,
): Promise<ForkWorktree> {
  const env = await services.shellEnv();
  const git = gitIn(original, env);
  await mkdir(worktreesFolder(services), { recursive: true, mode: 0o700 });
  const path = join(worktreesFolder(services), `${basename(original)}-${name}`);
  const branch = `reprise/${name}`;
  // Copying, where a checkout would run the repository's filters, also brings the uncommitted changes.
  await git('worktree', 'add', '--no-checkout', '-b', branch, path);
  for (const file of new Set(fieldsOf(await git('ls-files', '--cached', '--others', '--exclude-standard', '-z')))) {
    const stats = lstatSync(join(original, file), { throwIfNoEntry: false });
    if (stats?.isDirectory()) await mkdir(join(path, file), { recursive: true });
    else if (stats)
      await cp(join(original, file), join(path, file), { verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
  }
  await (
    await gitWithoutFilters(path, env)
  )('reset', '--quiet', '--refresh');
  return { path, branch, original, base: await snapshot(path, env), carried: await pathsBetween(git, 'HEAD', tree) };
}

/** What has changed in a fork's worktree since it was made. */
export async function changesIn(services: Services, { path, base }: ForkWorktree) {
  const env = await services.shellEnv();
  const git = gitIn(path, env);
  const now = await snapshot(path, env);
  const content = async (tree: string, file: string): Promise<string | null> => {
    const text = await git('cat-file', 'blob', `${tree}:${file}`).catch(() => '');
    return text.includes('\0') ? null : text;
  };
  return {
    paths: await pathsBetween(git, base, now),
    async totals() {
      const counts = fieldsOf(await git('diff-tree', '-r', '--numstat', '--no-renames', '-z', base, now)).map((line) =>
        line.split('\t'),
      );
      const sum = (column: number): number =>
        counts.reduce((total, fields) => total + (Number(fields[column]) || 0), 0);
      return { files: counts.length, added: sum(0), removed: sum(1) };
    },
    read: async (file: string) => ({ before: await content(base, file), after: await content(now, file) }),
  };
}

/** Returns the branch that holds the work. Claude may have left the one that the worktree began on. */
export async function commitWork(services: Services, worktree: ForkWorktree, message: string): Promise<string> {
  const git = await gitWithoutFilters(worktree.path, await services.shellEnv());
  const tracked = new Set(fieldsOf(await git('ls-files', '-z')));
  const paths = [...worktree.carried, ...(await changesIn(services, worktree)).paths].filter(
    (file) => tracked.has(file) || existsSync(join(worktree.path, file)),
  );
  if (paths.length > 0) await stagePaths(git, paths);
  if ((await git('diff-index', '--cached', '--name-only', 'HEAD')) !== '') {
    const identity = await git('var', 'GIT_COMMITTER_IDENT').then(
      () => [],
      () => ['-c', 'user.name=Reprise', '-c', 'user.email=reprise@localhost'],
    );
    await git(...identity, 'commit', '--quiet', '--no-verify', '--message', message);
  }
  const current = (await git('branch', '--show-current')).trim();
  if (current !== '') return current;
  // The commits of a detached HEAD would go with the worktree.
  const branch = `${worktree.branch}-${(await git('rev-parse', '--short', 'HEAD')).trim()}`;
  await git('branch', '--force', branch);
  return branch;
}
