import { z } from 'zod';
import { returning } from '../operation.ts';
import type { Session } from '../views/session.ts';
import { ofSession, sessionName } from './sessions.ts';

export const forkOperations = {
  /** `at` is the uuid of the last message to keep, and `before` that of the first to leave out. */
  'forks.branch': returning<Session>().takes(
    ofSession.extend({ at: z.string().optional(), before: z.string().optional(), name: sessionName.optional() }),
  ),
};
