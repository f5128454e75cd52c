import { z } from 'zod';
import { returning } from '../operation.ts';
import { ofSession } from './sessions.ts';

/** A directory that sessions belong to. Outside git, it is its own worktree and repository. */
export interface Place {
  directory: string;
  worktree: string;
  repository: string;
  exists: boolean;
}

export const projectOperations = {
  'projects.places': returning<Place[]>().takes(z.object({})),
  /**
   * Says where a session's directory is now: in a folder that the user picks, or in the main worktree. With
   * `wholeProject`, the others under that directory follow, if they have lost their folder too.
   * False if the user cancelled.
   */
  'projects.relink': returning<boolean>().takes(
    ofSession.extend({ to: z.enum(['chosen', 'main-worktree']), wholeProject: z.boolean() }),
  ),
};
