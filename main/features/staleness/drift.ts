import type { GitDrift } from '../../../contract/views/staleness.ts';
import { commitsGainedSince, gitFields, gitIn } from '../../system/git.ts';
import { hasFolder } from '../projects/places.ts';
import type { Services } from '../services.ts';

/** What happened in the repository after a session's last message. Null outside git. */
export async function readDrift(services: Services, key: number): Promise<GitDrift | null> {
  const session = services.sessions.get(key);
  const { cwd, gitBranch, lastActivity } = session;
  if (cwd === null || !hasFolder(services, session)) return null;
  const git = gitIn(cwd, await services.shellEnv());
  const gained = await commitsGainedSince(git, lastActivity);
  const [branch, commits] = await Promise.all([
    git('branch', '--show-current').catch(() => null),
    gitFields(git('log', '-z', '--max-count=50', '--format=%h %s', ...gained)),
  ]);
  if (branch === null) return null;
  return {
    branchThen: gitBranch,
    branchNow: branch.trim() || null,
    commits: commits.map((line) => ({
      hash: line.slice(0, line.indexOf(' ')),
      subject: line.slice(line.indexOf(' ') + 1),
    })),
  };
}
