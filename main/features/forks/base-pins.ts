import type { ForkWorktree } from '../../library/annotations.ts';
import type { Git } from '../../system/git.ts';
import { isDirectory } from '../../system/repository.ts';

/** Pushes and clones pass over these refs. Ones under `refs/worktree/` would not hold against a `git gc` run elsewhere. */
const PINS = 'refs/reprise-base/';

/** A worktree's folder ends in the same name as its branch. */
const pinOf = ({ branch }: ForkWorktree): string => PINS + branch.slice(branch.lastIndexOf('/') + 1);

/** No commit holds the tree that a fork began with, so `git gc` would delete it. */
export async function pinBase(git: Git, worktree: ForkWorktree): Promise<void> {
  await unpinAbandoned(git);
  await git('update-ref', pinOf(worktree), worktree.base);
}

export async function unpinBase(git: Git, worktree: ForkWorktree): Promise<void> {
  await git('update-ref', '-d', pinOf(worktree));
}

/** For worktrees that were deleted outside Reprise. */
async function unpinAbandoned(git: Git): Promise<void> {
  const pins = (await git('for-each-ref', '--format=%(refname)', PINS)).split('\n').filter(Boolean);
  const folders = (await git('worktree', 'list', '--porcelain'))
    .split('\n')
    .flatMap((line) => /^worktree (.*)/.exec(line)?.[1] ?? [])
    .filter(isDirectory);
  for (const pin of pins)
    if (!folders.some((folder) => folder.endsWith(`-${pin.slice(PINS.length)}`))) await git('update-ref', '-d', pin);
}
