import type { DesktopEnd } from '../../contract/desktop.ts';
import type { EngineEvent } from '../../contract/events.ts';
import type { ImportStatus } from '../../contract/views/import.ts';
import { type Library, openLibrary } from '../library/library.ts';
import { defaultStore, libraryHome } from '../system/locations.ts';
import type { Importer } from './import/importer.ts';
import { registerStore } from './import/register-store.ts';
import { type Conversations, createConversations } from './reader/conversations.ts';
import { type Catalog, createCatalog } from './sessions/catalog.ts';

/** What every feature is built on. One per process. */
export interface Services {
  env: NodeJS.ProcessEnv;
  /** The folder of the library and the settings. */
  home: string;
  desktop: DesktopEnd;
  library: Library;
  importer: Importer;
  sessions: Catalog;
  conversations: Conversations;
  emit: (event: EngineEvent) => void;
  onEvent(listener: (event: EngineEvent) => void): () => void;
  /** Cleanups run in reverse order, before the library closes. */
  onClose(cleanup: () => unknown): void;
  close(): Promise<void>;
}

/** The engine imports on another thread and keeps watching; a command imports once, on its own. */
export type ImporterFactory = (library: Library, onStatus: (status: ImportStatus) => void) => Importer;

export function openServices(env: NodeJS.ProcessEnv, desktop: DesktopEnd, startImporter: ImporterFactory): Services {
  const home = libraryHome(env);
  const library = openLibrary(home);
  registerStore(library, defaultStore(env));

  const listeners = new Set<(event: EngineEvent) => void>();
  const emit = (event: EngineEvent): void => {
    for (const listener of listeners) listener(event);
  };
  const sessions = createCatalog(library, emit);
  const importer = startImporter(library, (status) => {
    sessions.sync();
    emit({ type: 'import.status', status });
  });
  const cleanups: (() => unknown)[] = [() => library.close(), () => importer.close()];

  return {
    env,
    home,
    desktop,
    library,
    importer,
    sessions,
    conversations: createConversations(library),
    emit,
    onEvent(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    onClose: (cleanup) => void cleanups.push(cleanup),
    async close() {
      for (const cleanup of cleanups.splice(0).toReversed()) await cleanup();
    },
  };
}
