import type { Session } from '../../../contract/views/session.ts';
import { useQuery } from '../../client/use-query.ts';
import { useSessions } from '../sessions/store.ts';

/** The family of the first of these. It is read again when a session comes or goes, a fork is traced, or one of these takes a turn. */
export function useFamily(shown: [Session, ...Session[]]) {
  const total = useSessions(({ sessions }) => sessions.size);
  const traced = useSessions(({ linked }) => linked.reduce((sum, { forkTurn }) => sum + 1 + (forkTurn ?? -1), 0));
  const progress = shown.map(({ lastPrompt, title, forkTurn }) => [lastPrompt, title, forkTurn]);
  return useQuery('forks.family', { session: shown[0].key }, JSON.stringify([total, traced, progress]));
}
