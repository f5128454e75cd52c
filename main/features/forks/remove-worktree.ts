import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { RepriseError } from '../../../contract/errors.ts';
import { pathUnder } from '../../../contract/paths.ts';
import type { Session } from '../../../contract/views/session.ts';
import { firstFew } from '../../../contract/words.ts';
import { type ForkWorktree, readAnnotations } from '../../library/annotations.ts';
import { gitWithoutFilters, pathsBetween } from '../../system/git-snapshot.ts';
import { fieldsOf, type Git, gitIn } from '../../system/git.ts';
import { userHome } from '../../system/locations.ts';
import { findCheckout, isDirectory } from '../../system/repository.ts';
import type { Services } from '../services.ts';
import { unpinBase } from './base-pins.ts';
import { commitWork, innerRepositories, splitWork } from './commit-work.ts';
import { type Changes, changesIn } from './worktree-changes.ts';

/** The fork, and any session that was branched from it or begun after it. */
function sessionsIn({ sessions }: Services, { path }: ForkWorktree): Session[] {
  return sessions.list().filter(({ cwd }) => cwd !== null && pathUnder(path, cwd) !== null);
}

function refuseIfInUse(services: Services, worktree: ForkWorktree): void {
  services.sessions.refreshRunning();
  if (sessionsIn(services, worktree).some(({ key, running }) => running || services.runs.get(key)?.busy()))
    throw new RepriseError('busy', 'Claude is still running in that worktree.');
}

/** The work is committed first, and its branch is kept. The sessions go on in the original folder. */
export async function removeWorktree(services: Services, key: number, confirmed: boolean): Promise<void> {
  const { library, sessions, runs } = services;
  const { worktree } = readAnnotations(library, key);
  if (worktree === undefined) return;
  refuseIfInUse(services, worktree);
  const users = sessionsIn(services, worktree);
  for (const user of users) await runs.get(user.key)?.close();

  const repository = await gitInRepository(services, worktree);
  if (isDirectory(worktree.path)) {
    const changes = await changesIn(services, worktree);
    const branch = await commitWork(changes, sessions.get(key).title);
    if (!confirmed) await refuseIfLossy(services, changes, branch);
    // A turn can have started while git worked.
    refuseIfInUse(services, worktree);
    await repository('worktree', 'remove', '--force', worktree.path);
  }
  // The repository may have gone too.
  await unpinBase(repository, worktree).catch(() => {});
  for (const user of users)
    sessions.annotate([user.key], () => ({
      directory: join(worktree.original, pathUnder(worktree.path, user.cwd ?? '') ?? ''),
    }));
  sessions.annotate([key], () => ({ worktree: undefined }));
}

/** For a fork that was forgotten. The folder stays if a session still works there, or if any file in it is not on a branch. */
export async function removeIfSpare(services: Services, worktree: ForkWorktree): Promise<void> {
  try {
    const repository = await gitInRepository(services, worktree);
    await unpinBase(repository, worktree);
    if (sessionsIn(services, worktree).length > 0) return;
    const changes = await changesIn(services, worktree);
    const { git, tree } = changes;
    const uncommitted = new Set(await pathsBetween(git, 'HEAD', tree));
    const isSpare =
      (await git('branch', '--show-current')).trim() !== '' &&
      !(await splitWork(changes)).ready.some((path) => uncommitted.has(path)) &&
      (await describeLosses(changes)).length === 0;
    if (isSpare) await repository('worktree', 'remove', worktree.path);
  } catch {
    // The diagnosis lists a worktree that stays.
  }
}

async function refuseIfLossy(services: Services, changes: Changes, branch: string): Promise<void> {
  const inOriginal = gitIn(changes.worktree.original, await services.shellEnv());
  const isMerged =
    changes.paths.length === 0 ||
    (await inOriginal('merge-base', '--is-ancestor', `refs/heads/${branch}`, 'HEAD').then(
      () => true,
      () => false,
    ));
  const lost = await describeLosses(changes);
  const warnings = [
    ...(isMerged ? [] : [`The work in this worktree is not merged. It will stay on the git branch ${branch}.`]),
    ...(lost.length === 0 ? [] : [`Removing the worktree deletes ${lost.join(' and ')}.`]),
  ];
  if (warnings.length > 0) throw new RepriseError('unmerged', warnings.join(' '));
}

/** What a worktree holds that its branch does not, once its work is committed. */
async function describeLosses(changes: Changes): Promise<string[]> {
  const others = async (...flags: string[]): Promise<string[]> =>
    fieldsOf(await changes.git('ls-files', '--others', '--exclude-standard', '-z', ...flags));
  // With --no-empty-directory, git would pass over what is ignored in an untracked folder.
  const ignored = (await others('--ignored', '--directory'))
    .filter((path, index, all) => !(path.endsWith('/') && all[index + 1]?.startsWith(path)))
    .filter((path) => holdsFiles(join(changes.worktree.path, path)));
  const untracked = (await others()).filter((path) => !path.endsWith('/'));
  const uncommitted = new Set([...(await splitWork(changes)).leftOut, ...untracked]);
  const repositories = await innerRepositories(changes);
  return [
    ...describeFiles('files that git ignores', ignored),
    ...describeFiles('files that only you can commit', [...uncommitted]),
    ...repositories.map((folder) => `the repository in ${folder}`),
  ];
}

function holdsFiles(path: string): boolean {
  const isFolder = lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
  return !isFolder || readdirSync(path).some((name) => holdsFiles(join(path, name)));
}

function describeFiles(kind: string, paths: string[]): string[] {
  return paths.length === 0 ? [] : [`${kind} (${firstFew(paths)})`];
}

/** The original can be another fork's worktree, and gone by now. */
async function gitInRepository(services: Services, { path, original }: ForkWorktree): Promise<Git> {
  const repository = findCheckout(path, userHome(services.env))?.repository ?? original;
  return gitWithoutFilters(repository, await services.shellEnv());
}
