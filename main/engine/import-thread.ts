import { dirname } from 'node:path';
import { createBirpc } from 'birpc';
import type { Importer } from '../features/import/importer.ts';
import type { ImporterFactory } from '../features/services.ts';
import type { ImportListener } from './import-worker.ts';
import startWorker from './import-worker.ts?nodeWorker';

/** Watches and imports on a thread of its own, so that no read waits behind a write. */
export const startImportThread: ImporterFactory = (library, onStatus) => {
  // Its errors are left unhandled: an engine that no longer imports must die, and be restarted.
  const worker = startWorker({ workerData: dirname(library.folder) });
  const remote = createBirpc<Importer, ImportListener>(
    { status: onStatus },
    {
      post: (message) => worker.postMessage(message, []),
      on: (receive) => worker.on('message', receive),
      timeout: -1,
    },
  );
  return {
    catchUp: () => remote.catchUp(),
    importPaths: (paths) => remote.importPaths(paths),
    secureExpiring: (store) => remote.secureExpiring(store),
    adopt: (store, arrivals) => remote.adopt(store, arrivals),
    // An import can stop anywhere: the next one goes on from the last commit.
    async close() {
      worker.removeAllListeners('message');
      await worker.terminate();
    },
  };
};
