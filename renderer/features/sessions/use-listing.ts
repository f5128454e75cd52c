import { useMemo } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import { useNavigation } from '../../app/navigation.ts';
import { useDrivenSessions } from '../continue/store.ts';
import { isInScope, isListed } from './list-model.ts';
import { useSessions } from './store.ts';

/** The chosen scope, newest first. The newest sessions may have grown since. */
export interface Listing {
  /** Hidden ones too, and those of every branch. */
  scoped: Session[];
  branches: Set<string | null>;
  shown: Session[];
  /** How many on the chosen branch are hidden by default. */
  hidden: number;
}

export function useListing(): Listing {
  const sessions = useSessions((state) => state.listed);
  const places = useSessions((state) => state.places);
  const scope = useNavigation((state) => state.scope);
  const branch = useNavigation((state) => state.branch);
  const showHidden = useNavigation((state) => state.showHidden);
  const driven = useDrivenSessions();
  return useMemo(() => {
    const listing: Listing = { scoped: [], branches: new Set(), shown: [], hidden: 0 };
    // In one pass, since reaching a session costs more than testing it.
    for (const session of sessions) {
      if (!isInScope(session, scope, places, driven)) continue;
      listing.scoped.push(session);
      listing.branches.add(session.gitBranch);
      if (branch !== null && session.gitBranch !== branch) continue;
      if (!isListed(session, scope.kind, false)) listing.hidden++;
      if (isListed(session, scope.kind, showHidden)) listing.shown.push(session);
    }
    return listing;
  }, [sessions, scope, places, driven, branch, showHidden]);
}
