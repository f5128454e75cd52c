import { constants, existsSync, lstatSync, realpathSync } from 'node:fs';
import { cp, mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { RepriseError } from '../../../contract/errors.ts';
import type { ForkWorktree } from '../../library/annotations.ts';
import { gitWithoutFilters, pathsBetween, snapshot, stagePaths } from '../../system/git-snapshot.ts';
import { gitFields, gitIn } from '../../system/git.ts';
import { isDirectory } from '../../system/repository.ts';
import type { Services } from '../services.ts';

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

/** A worktree on a new branch, holding a copy of the original's files with their uncommitted changes. `tree` is their snapshot. */
export async function createWorktree(
  services: Services,
  original: string,
  tree: string,
  name: string,
): Promise<ForkWorktree> {
  const env = await services.shellEnv();
  const git = gitIn(original, env);
  await mkdir(join(services.home, 'worktrees'), { recursive: true, mode: 0o700 });
  const path = join(realpathSync(services.home), 'worktrees', `${basename(original)}-${name}`);
  const branch = `reprise/${name}`;
  // Copying, where a checkout would run the repository's filters, also brings the uncommitted changes.
  await git('worktree', 'add', '--no-checkout', '-b', branch, path);
  for (const file of new Set(await gitFields(git('ls-files', '--cached', '--others', '--exclude-standard', '-z')))) {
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
      const counts = (await gitFields(git('diff-tree', '-r', '--numstat', '--no-renames', '-z', base, now))).map(
        (line) => line.split('\t'),
      );
      const sum = (column: number): number =>
        counts.reduce((total, fields) => total + (Number(fields[column]) || 0), 0);
      return { files: counts.length, added: sum(0), removed: sum(1) };
    },
    read: async (file: string) => ({ before: await content(base, file), after: await content(now, file) }),
  };
}

export async function commitWork(services: Services, worktree: ForkWorktree, message: string): Promise<void> {
  const git = await gitWithoutFilters(worktree.path, await services.shellEnv());
  const tracked = new Set(await gitFields(git('ls-files', '-z')));
  const paths = [...worktree.carried, ...(await changesIn(services, worktree)).paths].filter(
    (file) => tracked.has(file) || existsSync(join(worktree.path, file)),
  );
  if (paths.length > 0) await stagePaths(git, paths);
  if ((await gitFields(git('diff-index', '--cached', '--name-only', '-z', 'HEAD'))).length === 0) return;
  const identity = await git('var', 'GIT_COMMITTER_IDENT').then(
    () => [],
    () => ['-c', 'user.name=Reprise', '-c', 'user.email=reprise@localhost'],
  );
  await git(...identity, 'commit', '--quiet', '--no-verify', '--message', message);
}

/** The work is committed to the fork's branch first, and the branch is kept. */
export async function removeWorktree(
  services: Services,
  worktree: ForkWorktree,
  message: string,
  confirmed: boolean,
): Promise<void> {
  const { path, branch, original } = worktree;
  const git = await gitWithoutFilters(original, await services.shellEnv());
  await commitWork(services, worktree, message);
  const isMerged =
    (await changesIn(services, worktree)).paths.length === 0 ||
    (await git('merge-base', '--is-ancestor', branch, 'HEAD').then(
      () => true,
      () => false,
    ));
  if (!isMerged && !confirmed)
    throw new RepriseError(
      'unmerged',
      `The work in this worktree is not merged. It will stay on the git branch ${branch}; files that git ignores will be deleted.`,
    );
  await git('worktree', 'remove', '--force', path);
}
