import { constants, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { cp, mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pathUnder } from '../../../contract/paths.ts';
import { type ForkWorktree, readAnnotations } from '../../library/annotations.ts';
import { gitWithoutFilters, snapshot, stagedPaths, unstagedPaths } from '../../system/git-snapshot.ts';
import { fieldsOf, type Git, gitIn } from '../../system/git.ts';
import { isDirectory } from '../../system/repository.ts';
import type { Services } from '../services.ts';
import { pinBase } from './base-pins.ts';

const worktreesFolder = ({ home }: Services): string => join(realpathSync(home), 'worktrees');

/** The top of the git worktree that a directory is in. Null outside git, before the first commit, and where git ignores it. */
export async function worktreeRoot(services: Services, directory: string | null): Promise<string | null> {
  if (directory === null || !isDirectory(directory)) return null;
  const git = gitIn(directory, await services.shellEnv());
  const [root] = (await git('rev-parse', '--show-toplevel', '--verify', 'HEAD').catch(() => '')).split('\n');
  if (!root) return null;
  // A rule can name the folder or all that is in it, and either covers a new file.
  const ignoresNewFiles = (await git('check-ignore', 'any-new-file').catch(() => '')) !== '';
  return ignoresNewFiles && (await filesToCopy(git)).size === 0 ? null : root;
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

/** A worktree on a new branch, holding a copy of the original's files with their uncommitted changes. */
export async function createWorktree(services: Services, original: string, name: string): Promise<ForkWorktree> {
  const env = await services.shellEnv();
  const git = await gitWithoutFilters(original, env);
  await mkdir(worktreesFolder(services), { recursive: true, mode: 0o700 });
  const path = join(worktreesFolder(services), `${basename(original)}-${name}`);
  const branch = `reprise/${name}`;
  // Copying, where a checkout would run the repository's filters, also brings the uncommitted changes.
  await git('worktree', 'add', '--no-checkout', '-b', branch, path);
  await copyFiles(await filesToCopy(git), original, path);
  const inFork = await gitWithoutFilters(path, env);
  await inFork('reset', '--quiet', '--refresh');
  const carried = [...new Set([...(await stagedPaths(git)), ...(await unstagedPaths(git))])];
  const worktree = { path, branch, original, base: await snapshot(path, env), carried };
  await pinBase(git, worktree);
  return worktree;
}

async function filesToCopy(git: Git): Promise<Set<string>> {
  return new Set(fieldsOf(await git('ls-files', '--cached', '--others', '--exclude-standard', '-z')));
}

async function copyFiles(files: Set<string>, from: string, to: string): Promise<void> {
  const statsOf = (path: string) => lstatSync(join(from, path), { throwIfNoEntry: false });
  const folders = new Map([['.', true]]);
  // The index still lists what was in a folder that has become a file or a link.
  const isFolder = (path: string): boolean =>
    folders.getOrInsertComputed(path, () => isFolder(dirname(path)) && statsOf(path)?.isDirectory() === true);
  for (const file of files) {
    const stats = isFolder(dirname(file)) ? statsOf(file) : undefined;
    if (stats?.isDirectory()) await mkdir(join(to, file), { recursive: true });
    else if (stats)
      await cp(join(from, file), join(to, file), { verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
  }
}
