import { useMemo } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import { useNavigation } from '../../app/navigation.ts';
import { useDrivenSessions } from '../continue/store.ts';
import { isInScope } from './list-model.ts';
import { useSessions } from './store.ts';

/** The sessions of the chosen scope, hidden ones too. The newest ones may have grown since. */
export function useScopedSessions(): Session[] {
  const sessions = useSessions((state) => state.listed);
  const places = useSessions((state) => state.places);
  const scope = useNavigation((state) => state.scope);
  const driven = useDrivenSessions();
  return useMemo(
    () => sessions.filter((session) => isInScope(session, scope, places, driven)),
    [sessions, scope, places, driven],
  );
}

/** Someone who pinned or archived a hidden session, or asks what is running, wants to see it. */
export function isListed({ hidden }: Session, scopeKind: string, showHidden: boolean): boolean {
  return hidden === null || showHidden || scopeKind === 'pinned' || scopeKind === 'archived' || scopeKind === 'running';
}
