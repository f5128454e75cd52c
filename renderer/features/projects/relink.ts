import type { Input } from '../../../contract/operations.ts';
import { openSession, setScope, useNavigation } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';

/** Gives a session a new folder, and keeps it in view: the project that the list was showing may be empty now. */
export async function relink(request: Input<'projects.relink'>): Promise<void> {
  if (!(await call('projects.relink', request))) return;
  if ('path' in useNavigation.getState().scope) setScope({ kind: 'all' });
  openSession(request.session);
}
