import { z } from 'zod';
import { returning } from '../operation.ts';
import { permissionMode } from '../views/continue.ts';
import type { Hunk } from '../views/conversation.ts';
import type { Comparison, FamilyMember, FileComparison, Sides, TurnView } from '../views/forks.ts';
import type { Session } from '../views/session.ts';
import { ofSession, sessionKey, sessionName } from './sessions.ts';

const pair = z.object({ left: sessionKey, right: sessionKey });

export const forkOperations = {
  /** `at` is the uuid of the last message to keep, and `before` that of the first to leave out. */
  'forks.branch': returning<Session>().takes(
    ofSession.extend({ at: z.string().optional(), before: z.string().optional(), name: sessionName.optional() }),
  ),
  /** Every relative of a session, each after its parent. */
  'forks.family': returning<FamilyMember[]>().takes(ofSession),
  'forks.compare': returning<Comparison>().takes(pair),
  /** One row of a comparison. */
  'forks.turns': returning<Sides<TurnView | null>>().takes(pair.extend({ index: z.int().nonnegative() })),
  'forks.files': returning<FileComparison[]>().takes(pair),
  'forks.fileDiff': returning<Hunk[] | null>().takes(
    pair.extend({ path: z.string(), between: z.enum(['sides', 'base-left', 'base-right']) }),
  ),
  /** A message for the parent, from what a fork learned. */
  'forks.findings': returning<string>().takes(ofSession),
  /** Whether each fork of this session could have its own worktree. */
  'forks.canIsolate': returning<boolean>().takes(ofSession),
  /** Forks a session once for each prompt, and starts them. */
  'forks.explore': returning<Session[]>().takes(
    ofSession.extend({
      prompts: z.array(z.string().trim().min(1, 'Each fork needs a prompt.')).min(2).max(4),
      strategy: z.enum(['worktrees', 'plan', 'in-turn']),
      mode: permissionMode,
    }),
  ),
  /** Commits the work in a fork's worktree to its git branch, and returns that branch. Null if it has no worktree. */
  'forks.commitWork': returning<string | null>().takes(ofSession),
  /** Fails with `unmerged` unless the work is merged or `confirmed` is set. Its git branch stays. */
  'forks.removeWorktree': returning<void>().takes(ofSession.extend({ confirmed: z.boolean().default(false) })),
};
