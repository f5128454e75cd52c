import type { DesktopEnd } from '../../contract/desktop.ts';
import type { EngineEvent } from '../../contract/events.ts';
import type { ImportStatus } from '../../contract/views/import.ts';
import { finishErasing } from '../library/erase.ts';
import { type Library, openLibrary } from '../library/library.ts';
import { defaultStore, libraryHome } from '../system/locations.ts';
import { loginEnvironment } from '../system/login-shell.ts';
import type { Importer } from './import/importer.ts';
import { registerStore } from './import/register-store.ts';
import { NO_DESKTOP } from './no-desktop.ts';
import { type Conversations, createConversations } from './reader/conversations.ts';
import { type Catalog, createCatalog } from './sessions/catalog.ts';
import { removeAbandonedStaging } from './staging.ts';

/** What every feature is built on. One per process. */
export interface Services {
  env: NodeJS.ProcessEnv;
  /** The environment that a terminal would have. Programs are started with this one. */
  shellEnv(): Promise<NodeJS.ProcessEnv>;
  /** The folder of the library and the settings. */
  home: string;
  desktop: DesktopEnd;
  library: Library;
  importer: Importer;
  sessions: Catalog;
  conversations: Conversations;
  /** The CLI processes that Reprise drives, by session. */
  runs: Map<number, { busy(): boolean; close(): Promise<void> }>;
  emit: (event: EngineEvent) => void;
  onEvent(listener: (event: EngineEvent) => void): () => void;
  /** Cleanups run in reverse order, before the library closes. One that fails stops no other. */
  onClose(cleanup: () => unknown): void;
  close(): Promise<void>;
}

/** The engine imports on another thread and keeps watching; a command imports once, on its own. */
export type ImporterFactory = (library: Library, onStatus: (status: ImportStatus) => void) => Importer;

export function openServices(env: NodeJS.ProcessEnv, desktop: DesktopEnd, startImporter: ImporterFactory): Services {
  const home = libraryHome(env);
  const library = openLibrary(home);
  registerStore(library, defaultStore(env));

  finishErasing(library);
  removeAbandonedStaging(library);

  let shellEnv: Promise<NodeJS.ProcessEnv> | undefined;
  const listeners = new Set<(event: EngineEvent) => void>();
  const emit = (event: EngineEvent): void => {
    for (const listener of listeners) listener(event);
  };
  const sessions = createCatalog(library, desktop === NO_DESKTOP ? null : emit);
  const importer = startImporter(library, (status) => {
    sessions.sync();
    emit({ type: 'import.status', status });
  });
  const cleanups = new AsyncDisposableStack();
  const onClose: Services['onClose'] = (cleanup) =>
    cleanups.defer(async () => {
      await cleanup();
    });
  for (const part of [library, sessions, importer]) onClose(() => part.close());
  let closing: Promise<void> | undefined;

  return {
    env,
    shellEnv: () => (shellEnv ??= loginEnvironment(env)),
    runs: new Map(),
    home,
    desktop,
    library,
    importer,
    sessions,
    conversations: createConversations(library, async (key) => {
      if (!sessions.get(key).imported) await importer.importPaths([sessions.transcriptPath(key)]).catch(() => {});
    }),
    emit,
    onEvent(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    onClose,
    close: () => (closing ??= cleanups.disposeAsync()),
  };
}
