import type { FeatureHandlers } from '../../../contract/operations.ts';
import type { Services } from '../services.ts';
import { renameSession } from './rename.ts';
import { resolveSessions } from './resolve.ts';
import { restoreSession } from './restore.ts';

export function sessionHandlers(services: Services): FeatureHandlers<'sessions'> {
  const { sessions } = services;
  return {
    'sessions.list': () => sessions.list(),
    'sessions.resolve': ({ ref }) => resolveSessions(sessions.list(), ref),
    'sessions.rename': ({ session, name }) => renameSession(services, session, name),
    'sessions.restore': ({ session }) => restoreSession(services, session),
  };
}
