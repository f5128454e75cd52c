import { z } from 'zod';
import { returning } from '../operation.ts';
import type { Session } from '../views/session.ts';

export const sessionKey = z.int().positive();

export const ofSession = z.object({ session: sessionKey });
export const sessionName = z
  .string()
  .trim()
  .min(1, 'A name cannot be empty.')
  .max(200, 'A name can have at most 200 characters.');

export const sessionOperations = {
  /** Every session, hidden ones too, newest first. */
  'sessions.list': returning<Session[]>().takes(z.object({})),
  /** A screenful or two of the newest, to show while the rest load. */
  'sessions.recent': returning<Session[]>().takes(z.object({})),
  /** Every session, a part at a time, in order of key. `next` is the `afterKey` of the next part. */
  'sessions.part': returning<{ sessions: Session[]; next: number | null }>().takes(
    z.object({ afterKey: z.int().nonnegative() }),
  ),
  /** The sessions that an id, id prefix, name or generated title stands for. */
  'sessions.resolve': returning<Session[]>().takes(z.object({ ref: z.string().min(1) })),
  /** Returns the name given, which has a suffix if a live session holds the one asked for. */
  'sessions.rename': returning<string>().takes(ofSession.extend({ name: sessionName })),
  /** Writes a swept session back into its store. The result is a branch if another file has taken its place. */
  'sessions.restore': returning<{ session: Session; path: string }>().takes(ofSession),
};
