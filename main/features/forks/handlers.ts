import type { Call, FeatureHandlers } from '../../../contract/operations.ts';
import type { Scorecard } from '../../../contract/views/forks.ts';
import { startsTurn } from '../../transcript/tree.ts';
import type { Services } from '../services.ts';
import { diffLines, FOR_DISPLAY } from '../staleness/line-diff.ts';
import { branchSession } from './branch.ts';
import { commitWork, innerRepositories, splitWork } from './commit-work.ts';
import { compareFiles } from './compare-files.ts';
import { align, both, differs, type Side, viewTurns } from './compare.ts';
import { explore } from './explore.ts';
import { describeFamily } from './family.ts';
import { isSameVersion } from './file-version.ts';
import { draftFindings } from './findings.ts';
import { removeWorktree } from './remove-worktree.ts';
import { score } from './scorecard.ts';
import { changesIn, totalsOf } from './worktree-changes.ts';
import { liveWorktree, worktreeRoot } from './worktrees.ts';

export function forkHandlers(services: Services, call: Call): FeatureHandlers<'forks'> {
  const { sessions } = services;

  async function scorecard(side: Side): Promise<Scorecard> {
    const worktree = liveWorktree(services, side.thread.session);
    if (worktree === null) return { ...score(side), hasWorktree: false, strayChanges: [], leftOut: [] };
    const changes = await changesIn(services, worktree);
    return {
      ...score(side),
      ...(await totalsOf(changes)),
      hasWorktree: true,
      strayChanges: worktree.strayChanges ?? [],
      leftOut: [...(await splitWork(changes)).leftOut, ...(await innerRepositories(changes))],
    };
  }

  return {
    'forks.branch': ({ session, ...request }) => branchSession(services, session, request),
    'forks.family': ({ session }) => describeFamily(services, session),
    async 'forks.compare'({ left, right }) {
      const alignment = await align(services, [left, right]);
      return {
        sharedTurns: Math.max(...both(alignment.sides, ({ shared }) => shared.filter(startsTurn).length)),
        scores: await Promise.all(both(alignment.sides, scorecard)),
        differs: alignment.rows.map((turns) => differs(alignment, turns)),
      };
    },
    async 'forks.turns'({ left, right, index }) {
      const alignment = await align(services, [left, right]);
      return viewTurns(alignment, alignment.rows[index] ?? [null, null]);
    },
    async 'forks.files'({ left, right }) {
      const files = await compareFiles(services, await align(services, [left, right]));
      const described = [];
      for (const { path, touched, read } of files)
        described.push({ path, touched, same: touched[0] && touched[1] && isSameVersion(...(await read()).after) });
      return described;
    },
    async 'forks.fileDiff'({ left, right, path, between }) {
      const file = (await compareFiles(services, await align(services, [left, right]))).find(
        (each) => each.path === path,
      );
      if (file === undefined) return null;
      const { before, after } = await file.read();
      const side = between === 'base-left' ? 0 : 1;
      const [from, to] = between === 'sides' ? after : [before[side], after[side]];
      return from.text === null || to.text === null ? null : diffLines(from.text, to.text, FOR_DISPLAY);
    },
    'forks.findings': ({ session }) => draftFindings(services, session),
    'forks.canIsolate': async ({ session }) => (await worktreeRoot(services, sessions.get(session).cwd)) !== null,
    'forks.explore': (request) => explore(services, call, request),
    async 'forks.commitWork'({ session }) {
      const worktree = liveWorktree(services, session);
      return worktree && commitWork(await changesIn(services, worktree), sessions.get(session).title);
    },
    'forks.removeWorktree': ({ session, confirmed }) => removeWorktree(services, session, confirmed),
  };
}
