import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  entriesOf,
  filteredAmong,
  nestedRepositories,
  stagedPaths,
  stageFrom,
  unstagedPaths,
} from '../../system/git-snapshot.ts';
import { fieldsOf } from '../../system/git.ts';
import { isDirectory } from '../../system/repository.ts';
import type { Changes } from './worktree-changes.ts';

/** What a name that is not UTF-8 is read with. It would be committed misspelt. */
const UNREADABLE = '\uFFFD';

/** A fork's work, split by whether Reprise can commit it. Committing a filtered file as it is would expose a secret. */
export async function splitWork({ worktree, git, paths }: Changes): Promise<{ ready: string[]; leftOut: string[] }> {
  const work = [...new Set([...worktree.carried, ...paths])];
  const filtered = await filteredAmong(
    git,
    work.filter((path) => existsSync(join(worktree.path, path))),
  );
  const { unfit = [], ready = [] } = Object.groupBy(work, (path) =>
    filtered.has(path) || path.includes(UNREADABLE) ? 'unfit' : 'ready',
  );
  if (unfit.length === 0) return { ready, leftOut: [] };
  // Git vouches for one that the user has staged since, unless it was told to skip it.
  const unstaged = new Set(await unstagedPaths(git));
  const watched = new Set(fieldsOf(await git('ls-files', '-v', '-z')));
  return { ready, leftOut: unfit.filter((path) => unstaged.has(path) || !watched.has(`H ${path}`)) };
}

/** Folders with content that no commit of this repository holds: other repositories, and submodules that are not empty. */
export async function innerRepositories({ worktree, git }: Changes): Promise<string[]> {
  const hasContent = (folder: string): boolean => isDirectory(folder) && readdirSync(folder).length > 0;
  const submodules: string[] = [];
  const folders = new Set<string>();
  for (const [path, line] of entriesOf(await git('ls-files', '--stage', '-z'))) {
    if (line.startsWith('160000 ') && hasContent(join(worktree.path, path))) submodules.push(path);
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) folders.add(folder);
  }
  // Git overlooks a repository that was begun in a folder with tracked files.
  const overlooked = [...folders].filter((folder) => existsSync(join(worktree.path, folder, '.git')));
  return [...submodules, ...overlooked, ...(await nestedRepositories(git))];
}

/** Returns the branch that holds the work. Claude may have left the one that the worktree began on. */
export async function commitWork(changes: Changes, message: string): Promise<string> {
  const { worktree, git, tree } = changes;
  await stageFrom(git, tree, (await splitWork(changes)).ready);
  if ((await stagedPaths(git)).length > 0) {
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
