import { setTimeout } from 'node:timers/promises';
import type { DesktopEnd } from '../../contract/desktop.ts';
import { messageOf, RepriseError } from '../../contract/errors.ts';
import type { EngineEvent } from '../../contract/events.ts';
import type { EngineEnd, Outcome } from '../../contract/port.ts';
import { previewLongImports } from '../features/import/previews.ts';
import { registerStore } from '../features/import/register-store.ts';
import { createCall } from '../features/operations.ts';
import { openServices, type Services } from '../features/services.ts';
import { deleteUnusedSessions } from '../library/annotations.ts';
import { isDamage, requestCheck } from '../library/damage.ts';
import { latestVersion } from '../library/session-states.ts';
import { defaultStore, libraryHome } from '../system/locations.ts';
import { writeLog } from '../system/log.ts';
import { trimWhenIdle } from './idle-trim.ts';
import { startImportThread } from './import-thread.ts';
import { startPoll } from './poll.ts';

export interface Engine extends EngineEnd {
  importDropped(path: string): void;
  close(): Promise<void>;
}

/** Long enough for the window to list what the library already holds. */
const HEAD_START_MS = 600;
/** With more in memory, a full collection would keep a call waiting, so it is left to V8's gradual ones. */
const QUICKLY_COLLECTED_ENTRIES = 15_000;
/** The log takes no other text from the page. */
const OPERATION_NAME = /^\w{1,20}\.\w{1,30}$/;

/** If the library cannot be opened, every call fails with the cause, so that the window can show it. */
export function startEngine(
  env: NodeJS.ProcessEnv,
  desktop: DesktopEnd,
  onEvent: (event: EngineEvent) => void,
): Engine {
  try {
    return serve(env, desktop, onEvent);
  } catch (error) {
    writeLog(libraryHome(env), 'the library did not open', error);
    return { call: () => Promise.resolve(failure(error)), importDropped() {}, close: () => Promise.resolve() };
  }
}

function serve(env: NodeJS.ProcessEnv, desktop: DesktopEnd, onEvent: (event: EngineEvent) => void): Engine {
  const listed = Promise.withResolvers<void>();
  const services = openServices(env, desktop, (...args) => startImportThread(...args, listed.promise));
  const preview = previewLongImports(services);
  // A new library is listed in less time than the import takes to start.
  listed.resolve(latestVersion(services.library) === 0 ? preview() : setTimeout(HEAD_START_MS));
  const call = createCall(services);
  let callsUnderWay = 0;
  const noteWork = trimWhenIdle(
    services.library,
    () => callsUnderWay === 0 && services.conversations.weight() < QUICKLY_COLLECTED_ENTRIES,
  );
  services.onEvent(noteWork);
  // For a change made by another process, and a CLI that started or stopped.
  const poll = startPoll(() => {
    services.sessions.sync();
    services.sessions.refreshRunning();
  });
  services.onEvent(({ type }) => type === 'sessions.changed' && poll.stir());
  services.onClose(() => poll.stop());
  services.onEvent(onEvent);
  process.on('uncaughtException', (error) => {
    writeLog(services.home, 'the engine crashed', error);
    if (isDamage(error)) requestCheck(services.library.folder);
    process.exit(1);
  });
  const unused = deleteUnusedSessions(services.library);
  if (unused.length > 0) services.sessions.announce(unused);
  // An app started from the Dock learns of CLAUDE_CONFIG_DIR only from the login shell.
  void services.shellEnv().then((shell) => registerStore(services.library, defaultStore(shell)));
  return {
    close: () => services.close(),
    importDropped(path) {
      import('../features/import/import-file.ts')
        .then(({ importFile }) => importFile(services, path))
        .then(
          (sessions) => onEvent({ type: 'import.dropped', sessions, error: null }),
          (error) => onEvent({ type: 'import.dropped', sessions: [], error: messageOf(error) }),
        );
    },
    async call(name, input) {
      callsUnderWay++;
      poll.stir();
      try {
        const value: unknown = await Reflect.apply(call, undefined, [name, input]);
        return { ok: true, value };
      } catch (error) {
        writeLog(services.home, `${OPERATION_NAME.test(name) ? name : 'unknown'} failed`, error);
        if (isDamage(error)) repairSoon(services);
        return failure(error);
      } finally {
        callsUnderWay--;
        noteWork();
      }
    },
  };
}

/** The library is repaired as it is opened, and the supervisor restarts an engine that exits. */
function repairSoon(services: Services): void {
  requestCheck(services.library.folder);
  setImmediate(() => void services.close().finally(() => process.exit(1)));
}

function failure(error: unknown): Outcome {
  return { ok: false, code: error instanceof RepriseError ? error.code : 'failed', message: messageOf(error) };
}
