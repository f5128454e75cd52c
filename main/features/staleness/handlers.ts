import { setImmediate } from 'node:timers/promises';
import type { FeatureHandlers } from '../../../contract/operations.ts';
import { saveDraft } from '../../library/annotations.ts';
import { askOnThrowawayFork } from '../continue/ask-aside.ts';
import { startAfter } from '../continue/new-session.ts';
import type { Services } from '../services.ts';
import { checkOutsideContext, checkSession, countStaleFiles, diffSeenFile, whereaboutsOf } from './check-session.ts';
import { readDrift } from './drift.ts';
import { buildHandoff, filesToReread, HANDOFF_OPENING } from './handoff.ts';
import { watchFiles } from './watch-files.ts';

const HANDOFF_REQUEST = `Write a handoff that lets a new session carry on this work. Use exactly these Markdown headings: \
## Goal, ## Decisions, ## Findings, ## Work done, ## Open items. Quote no file content or tool output, since the files have changed. \
Use no tools, and reply with the handoff alone.`;

export function stalenessHandlers(services: Services): FeatureHandlers<'staleness'> {
  let stopWatching = (): void => {};
  let watched = 0;
  services.onClose(() => stopWatching());
  return {
    async 'staleness.check'({ session, everything, watch }) {
      if (watch) watched = session;
      const report = await checkSession(services, session, { everything });
      if (watch && watched === session) {
        const paths = report.directoryMissing ? [] : report.files.map(({ path }) => path);
        const stop = stopWatching;
        stopWatching = watchFiles(paths, () => services.emit({ type: 'staleness.changed', session }));
        stop();
      }
      return report;
    },
    'staleness.outsideContext': ({ session, scope, limit }) => checkOutsideContext(services, session, scope, limit),
    async 'staleness.badges'({ sessions }) {
      const badges: [number, number][] = [];
      for (const key of sessions) {
        await setImmediate();
        badges.push([key, await countStaleFiles(services, key).catch(() => 0)]);
      }
      return badges;
    },
    'staleness.diff': ({ session, path }) => diffSeenFile(services, session, path),
    'staleness.drift': ({ session }) => readDrift(services, session),
    async 'staleness.handoff'({ session, byClaude }) {
      const report = await checkSession(services, session);
      if (byClaude)
        return [
          HANDOFF_OPENING,
          await askOnThrowawayFork(services, session, HANDOFF_REQUEST),
          filesToReread(report),
        ].join('\n\n');
      return buildHandoff(
        await services.conversations.load(session),
        report,
        whereaboutsOf(services, session).recorded,
      );
    },
    'staleness.startFresh'({ session, handoff }) {
      const fresh = startAfter(services, session, 'fresh');
      saveDraft(services.library, fresh.key, { text: handoff, images: [] });
      return fresh;
    },
  };
}
