import { dirname } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { channelOf } from '../../contract/thread-channel.ts';
import type { Importer } from '../features/import/importer.ts';
import type { Library } from '../library/library.ts';
import type { ImportListener } from './import-worker.ts';
import startWorker from './import-worker.ts?nodeWorker';

/** Watches and imports on a thread of its own, so that no read waits behind a write. It starts when `due`, or first called. */
export function startImportThread(library: Library, onStatus: ImportListener['status'], due: Promise<void>): Importer {
  let thread: Thread | undefined;
  let isClosed = false;
  const remote = (): Thread['remote'] => (thread ??= startThread(dirname(library.folder), { status: onStatus })).remote;
  void due.then(() => isClosed || remote());
  return {
    catchUp: () => remote().catchUp(),
    importPaths: (paths) => remote().importPaths(paths),
    finish: () => remote().finish(),
    secureExpiring: (store) => remote().secureExpiring(store),
    readLooseTranscript: (path) => remote().readLooseTranscript(path),
    adopt: (store, arrivals) => remote().adopt(store, arrivals),
    erase: (erasure) => remote().erase(erasure),
    // An import can stop anywhere: the next one goes on from the last commit.
    async close() {
      isClosed = true;
      await thread?.worker.removeAllListeners('message').terminate();
    },
  };
}

interface Thread {
  worker: Worker;
  remote: BirpcReturn<Importer, ImportListener>;
}

function startThread(home: string, listener: ImportListener): Thread {
  // Its errors are left unhandled: an engine that no longer imports must die, and be restarted.
  const worker = startWorker({ workerData: home, resourceLimits: { maxYoungGenerationSizeMb: 12 } });
  return { worker, remote: createBirpc<Importer, ImportListener>(listener, { ...channelOf(worker), timeout: -1 }) };
}
