import type { FeatureHandlers } from '../../../contract/operations.ts';
import type { Services } from '../services.ts';
import { listPlaces } from './places.ts';
import { relink } from './relink.ts';

export function projectHandlers(services: Services): FeatureHandlers<'projects'> {
  return {
    'projects.places': () => listPlaces(services),
    'projects.relink': (request) => relink(services, request),
  };
}
