import { isUtf8 } from 'node:buffer';
import type { ForkWorktree } from '../../library/annotations.ts';
import { entriesOf, gitWithoutFilters, pathsBetween, snapshot } from '../../system/git-snapshot.ts';
import { fieldsOf, type Git } from '../../system/git.ts';
import type { Services } from '../services.ts';
import { ABSENT, type FileVersion } from './file-version.ts';

/** What has changed in a fork's worktree since it was made. */
export interface Changes {
  worktree: ForkWorktree;
  git: Git;
  /** The snapshot of its files now. */
  tree: string;
  paths: string[];
}

export async function changesIn(services: Services, worktree: ForkWorktree): Promise<Changes> {
  const env = await services.shellEnv();
  const git = await gitWithoutFilters(worktree.path, env);
  const tree = await snapshot(worktree.path, env);
  return { worktree, git, tree, paths: await pathsBetween(git, worktree.base, tree) };
}

export async function totalsOf({ worktree, git, tree }: Changes) {
  const lines = fieldsOf(await git('diff-tree', '-r', '--numstat', '--no-renames', '-z', worktree.base, tree));
  const sum = (column: number): number =>
    lines.reduce((total, line) => total + (Number(line.split('\t')[column]) || 0), 0);
  return { files: lines.length, added: sum(0), removed: sum(1) };
}

export function treeReader(git: Git, tree: string): (path: string) => Promise<FileVersion> {
  let entries: Promise<Map<string, string>> | undefined;
  return async (path) => {
    const entry = (await (entries ??= git('ls-tree', '-r', '-z', tree).then(entriesOf))).get(path);
    if (entry === undefined) return ABSENT;
    const [mode, , hash = ''] = entry.split(/\s/);
    // A submodule has no blob, and a huge one is not read.
    const bytes = await git.bytes('cat-file', 'blob', hash).catch(() => null);
    return { gitId: `${mode} ${hash}`, text: bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : null };
  };
}
