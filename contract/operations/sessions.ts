import { z } from 'zod';
import { returning } from '../operation.ts';
import type { Session } from '../views/session.ts';

export const sessionKey = z.int().positive();

export const sessionOperations = {
  /** Every session, hidden ones too, newest first. */
  'sessions.list': returning<Session[]>().takes(z.object({})),
  /** The sessions that an id, id prefix, name or generated title stands for. */
  'sessions.resolve': returning<Session[]>().takes(z.object({ ref: z.string().min(1) })),
};
