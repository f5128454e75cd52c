import { setImmediate } from 'node:timers/promises';
import type { FeatureHandlers } from '../../../contract/operations.ts';
import { CHANGE_PART } from '../../../contract/sessions.ts';
import { withSdk } from '../../claude/sdk-functions.ts';
import type { Annotations } from '../../library/annotations.ts';
import type { Services } from '../services.ts';
import { excludeProject } from './exclude.ts';
import { forgetSessions, previewForget } from './forget.ts';

type Change = (current: Annotations) => Annotations;

export function organiseHandlers(services: Services): FeatureHandlers<'organise'> {
  const { sessions: catalog } = services;

  let marking = Promise.resolve();

  /** One after another, or a long selection's last parts would undo a later mark. */
  function mark(keys: number[], change: Change): Promise<void> {
    const done = marking.then(() => markInParts(keys, change));
    marking = done.catch(() => {});
    return done;
  }

  async function markInParts(keys: number[], change: Change): Promise<void> {
    for (let at = 0; at < keys.length; at += CHANGE_PART) {
      if (at > 0) await setImmediate();
      catalog.annotate(keys.slice(at, at + CHANGE_PART), change);
    }
  }

  return {
    'organise.pin': ({ sessions, on }) => mark(sessions, () => ({ pinned: on })),
    'organise.keep': ({ sessions }) => mark(sessions, () => ({ kept: true })),
    'organise.tag': ({ sessions, tag, on }) =>
      mark(sessions, ({ tags = [] }) => ({ tags: [...tags.filter((other) => other !== tag), ...(on ? [tag] : [])] })),
    async 'organise.archive'({ sessions, on }) {
      await mark(sessions, () => ({ archived: { value: on, at: Date.now() } }));
      const present = catalog.describe(sessions).filter(({ inStore }) => inStore);
      for (const own of Map.groupBy(present, ({ store }) => store).values()) {
        const ids = own.map(({ id }) => id);
        await withSdk(catalog.storePath(own[0]?.key ?? 0), (sdk) => sdk.setArchived(ids, on));
      }
    },
    'organise.previewForget': ({ sessions }) => previewForget(services, sessions),
    'organise.exclude': ({ sessions, project }) => excludeProject(services, sessions, project),
    'organise.forget': (request) => forgetSessions(services, request),
  };
}
