import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RepriseError } from '../../../contract/errors.ts';
import { pathUnder } from '../../../contract/paths.ts';
import type { Session } from '../../../contract/views/session.ts';
import { type ForkWorktree, readAnnotations } from '../../library/annotations.ts';
import { gitWithoutFilters } from '../../system/git-snapshot.ts';
import { fieldsOf, gitIn } from '../../system/git.ts';
import { userHome } from '../../system/locations.ts';
import { findCheckout, isDirectory } from '../../system/repository.ts';
import type { Services } from '../services.ts';
import { changesIn, commitWork } from './worktrees.ts';

const NAMED_FILES = 5;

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

  if (isDirectory(worktree.path)) {
    const branch = await commitWork(services, worktree, sessions.get(key).title);
    if (!confirmed) await refuseIfLossy(services, worktree, branch);
    // A turn can have started while git worked.
    refuseIfInUse(services, worktree);
    await deleteFolder(services, worktree, '--force');
  }
  for (const user of users)
    sessions.annotate([user.key], () => ({
      directory: join(worktree.original, pathUnder(worktree.path, user.cwd ?? '') ?? ''),
    }));
  sessions.annotate([key], () => ({ worktree: undefined }));
}

/** For a fork that was forgotten. The folder stays if a session still works there, or if any file in it is not on a branch. */
export async function removeIfSpare(services: Services, worktree: ForkWorktree): Promise<void> {
  if (sessionsIn(services, worktree).length > 0) return;
  const git = gitIn(worktree.path, await services.shellEnv());
  try {
    const isOnBranch = (await git('branch', '--show-current')).trim() !== '';
    // Git itself refuses over changed files, but would delete ignored ones.
    if (isOnBranch && (await untrackedIn(git)).length === 0) await deleteFolder(services, worktree);
  } catch {
    // The diagnosis lists a worktree that stays.
  }
}

async function refuseIfLossy(services: Services, worktree: ForkWorktree, branch: string): Promise<void> {
  const env = await services.shellEnv();
  // Git commits only a pointer to a repository inside another, so the branch does not hold its files.
  const nested = fieldsOf(await gitIn(worktree.path, env)('ls-files', '--stage', '-z'))
    .flatMap((line) => /^160000 .*?\t(.*)/s.exec(line)?.[1] ?? [])
    .filter((folder) => existsSync(join(worktree.path, folder, '.git')));
  const isMerged =
    (await changesIn(services, worktree)).paths.length === 0 ||
    (await gitIn(worktree.original, env)('merge-base', '--is-ancestor', `refs/heads/${branch}`, 'HEAD').then(
      () => true,
      () => false,
    ));
  // All else has just been committed.
  const ignored = await untrackedIn(gitIn(worktree.path, env));
  const more = ignored.length > NAMED_FILES ? ', …' : '';
  const lost = [
    ...(ignored.length === 0 ? [] : [`files that git ignores (${ignored.slice(0, NAMED_FILES).join(', ')}${more})`]),
    ...nested.map((folder) => `the repository in ${folder}`),
  ];
  const warnings = [
    ...(isMerged ? [] : [`The work in this worktree is not merged. It will stay on the git branch ${branch}.`]),
    ...(lost.length === 0 ? [] : [`Removing the worktree deletes ${lost.join(' and ')}.`]),
  ];
  if (warnings.length > 0) throw new RepriseError('unmerged', warnings.join(' '));
}

async function untrackedIn(git: ReturnType<typeof gitIn>): Promise<string[]> {
  return fieldsOf(await git('ls-files', '--others', '--directory', '--no-empty-directory', '-z'));
}

/** Git runs in the repository, since the original can be another fork's worktree, and gone by now. */
async function deleteFolder(services: Services, { path, original }: ForkWorktree, ...flags: string[]): Promise<void> {
  const repository = findCheckout(path, userHome(services.env))?.repository ?? original;
  const git = await gitWithoutFilters(repository, await services.shellEnv());
  await git('worktree', 'remove', ...flags, path);
}
