import type { FeatureHandlers } from '../../../contract/operations.ts';
import type { Services } from '../services.ts';
import { branchSession } from './branch.ts';

export function forkHandlers(services: Services): FeatureHandlers<'forks'> {
  return {
    'forks.branch': ({ session, ...request }) => branchSession(services, session, request),
  };
}
