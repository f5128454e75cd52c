import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { channelOf } from '../../contract/thread-channel.ts';
import type { ImportStatus } from '../../contract/views/import.ts';
import { followStores } from '../features/import/follow-stores.ts';
import type { Importer } from '../features/import/importer.ts';
import { openLibrary } from '../library/library.ts';
import { trimWhenIdle } from './idle-trim.ts';

export interface ImportListener {
  status(status: ImportStatus): void;
}

const library = openLibrary(String(workerData));
const noteWork = trimWhenIdle(library);
const importer = followStores(library, (status) => {
  noteWork();
  void engine.status(status);
});
const engine = createBirpc<ImportListener, Importer>(importer, {
  ...channelOf(parentPort),
  eventNames: ['status'],
});
