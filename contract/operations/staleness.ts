import { z } from 'zod';
import { returning } from '../operation.ts';
import type { Hunk } from '../views/conversation.ts';
import type { Session } from '../views/session.ts';
import type { GitDrift, SeenFile, StalenessReport } from '../views/staleness.ts';
import { ofSession, sessionKey } from './sessions.ts';

export const stalenessOperations = {
  /**
   * The files in context; with `everything`, also those seen before a compaction or by a subagent. With `watch`,
   * `staleness.changed` is sent for this session until another is watched.
   */
  'staleness.check': returning<StalenessReport>().takes(
    ofSession.extend({ everything: z.boolean().default(false), watch: z.boolean().default(false) }),
  ),
  /** The first files of one scope outside the context. A long session has too many to check, or to send, at once. */
  'staleness.outsideContext': returning<{ files: SeenFile[]; total: number }>().takes(
    ofSession.extend({ scope: z.enum(['compacted', 'subagent']), limit: z.int().positive() }),
  ),
  /** How many files warn in each session. */
  'staleness.badges': returning<[session: number, files: number][]>().takes(
    z.object({ sessions: z.array(sessionKey).max(100) }),
  ),
  /** From what Claude saw to what is on disk. Only a file that the session saw can be named. */
  'staleness.diff': returning<Hunk[]>().takes(ofSession.extend({ path: z.string() })),
  'staleness.drift': returning<GitDrift | null>().takes(ofSession),
  /** The first prompt of a fresh start. With `byClaude`, a model writes it on a throwaway fork. */
  'staleness.handoff': returning<string>().takes(ofSession.extend({ byClaude: z.boolean().default(false) })),
  /** An empty session linked to this one, with the handoff as its draft. */
  'staleness.startFresh': returning<Session>().takes(ofSession.extend({ handoff: z.string().trim().min(1) })),
};
