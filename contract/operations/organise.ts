import { z } from 'zod';
import { returning } from '../operation.ts';
import { sessionKey } from './sessions.ts';

const selection = z.object({ sessions: z.array(sessionKey) });
const projectLevel = z.enum(['repository', 'worktree']);

export type ProjectLevel = z.infer<typeof projectLevel>;

export interface ForgetPreview {
  /** How many of the sessions exist nowhere else. */
  lastCopies: number;
  /** How many of the rest have parts that exist nowhere else. */
  partCopies: number;
  /** Titles of the other sessions that hold some of their text. */
  forks: string[];
}

export const organiseOperations = {
  'organise.pin': returning<void>().takes(selection.extend({ on: z.boolean() })),
  'organise.archive': returning<void>().takes(selection.extend({ on: z.boolean() })),
  'organise.tag': returning<void>().takes(selection.extend({ tag: z.string().trim().min(1).max(60), on: z.boolean() })),
  /** Stops asking about sessions that were purged from the store. */
  'organise.keep': returning<void>().takes(selection),
  'organise.previewForget': returning<ForgetPreview>().takes(selection),
  /** `project` says that the sessions are all of one, and `exclude` then also stops importing from it. */
  'organise.forget': returning<void>().takes(
    selection.extend({
      deleteFromStore: z.boolean().default(false),
      project: projectLevel.optional(),
      exclude: z.boolean().default(false),
    }),
  ),
  'organise.exclude': returning<void>().takes(selection.extend({ project: projectLevel.default('repository') })),
};
