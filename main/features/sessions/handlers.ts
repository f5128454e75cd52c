import type { FeatureHandlers } from '../../../contract/operations.ts';
import type { Services } from '../services.ts';
import { resolveSessions } from './resolve.ts';

export function sessionHandlers({ sessions }: Services): FeatureHandlers<'sessions'> {
  return {
    'sessions.list': () => sessions.list(),
    'sessions.resolve': ({ ref }) => resolveSessions(sessions.list(), ref),
  };
}
