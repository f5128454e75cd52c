import type { FeatureHandlers } from '../../../contract/operations.ts';
import { withSdk } from '../../claude/sdk-functions.ts';
import type { Services } from '../services.ts';
import { excludeProject } from './exclude.ts';
import { forgetSessions, previewForget } from './forget.ts';

export function organiseHandlers(services: Services): FeatureHandlers<'organise'> {
  const { sessions: catalog } = services;
  return {
    'organise.pin': ({ sessions, on }) => catalog.annotate(sessions, () => ({ pinned: on })),
    'organise.keep': ({ sessions }) => catalog.annotate(sessions, () => ({ kept: true })),
    'organise.tag'({ sessions, tag, on }) {
      catalog.annotate(sessions, ({ tags = [] }) => ({
        tags: [...tags.filter((other) => other !== tag), ...(on ? [tag] : [])],
      }));
    },
    async 'organise.archive'({ sessions, on }) {
      catalog.annotate(sessions, () => ({ archived: { value: on, at: Date.now() } }));
      const inStore = sessions.filter((key) => catalog.get(key).inStore);
      for (const [store, keys] of Map.groupBy(inStore, (key) => catalog.storePath(key))) {
        await withSdk(store, (sdk) =>
          sdk.setArchived(
            keys.map((key) => catalog.get(key).id),
            on,
          ),
        );
      }
    },
    'organise.previewForget': ({ sessions }) => previewForget(services, sessions),
    'organise.exclude': ({ sessions, project }) => excludeProject(services, sessions, project),
    'organise.forget': (request) => forgetSessions(services, request),
  };
}
