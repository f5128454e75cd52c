import type { FeatureHandlers } from '../../../contract/operations.ts';
import { keysWithId, listSessionKeys } from '../../library/session-keys.ts';
import { listRecentKeys } from '../../library/session-states.ts';
import type { Services } from '../services.ts';
import { resolveSessions } from './resolve.ts';

const RECENT_SESSIONS = 100;
/** Few enough to hold up neither the engine nor the window. */
const PART_SESSIONS = 1000;

export function sessionHandlers(services: Services): FeatureHandlers<'sessions'> {
  const { sessions, library } = services;
  return {
    'sessions.list': () => sessions.list(),
    'sessions.recent': () => sessions.describe(listRecentKeys(library, RECENT_SESSIONS)),
    'sessions.part'({ afterKey }) {
      const keys = listSessionKeys(library, afterKey, PART_SESSIONS);
      return { sessions: sessions.describe(keys), next: keys[PART_SESSIONS - 1] ?? null };
    },
    'sessions.resolve'({ ref }) {
      // A whole id is the strongest match, and spares a command describing every session.
      const byId = sessions.describe(keysWithId(library, ref));
      return resolveSessions(byId.length > 0 ? byId : sessions.list(), ref);
    },
    'sessions.rename': async ({ session, name }) =>
      (await import('./rename.ts')).renameSession(services, session, name),
    'sessions.restore': async ({ session }) => (await import('./restore.ts')).restoreSession(services, session),
  };
}
