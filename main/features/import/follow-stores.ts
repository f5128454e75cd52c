import { existsSync } from 'node:fs';
import type { ImportStatus } from '../../../contract/views/import.ts';
import { absolutePath } from '../../claude/store-layout.ts';
import { type StoreWatch, watchStore } from '../../claude/watch.ts';
import type { Library } from '../../library/library.ts';
import { listStores, type StoreRow } from '../../library/stores.ts';
import { createImporter, type Importer } from './importer.ts';

/** Scans take a thousandth of the time, within these bounds. */
const REST_PER_SCAN = 1000;
const SHORTEST_REST_MS = 30_000;
const LONGEST_REST_MS = 300_000;
/** A store that does not exist yet cannot be watched, so it is looked for. */
const STORE_CHECK_MS = 1000;

/** An importer that also keeps up with the stores by itself. */
export function followStores(library: Library, onStatus: (status: ImportStatus) => void, restMs?: number): Importer {
  const watches = new Map<number, StoreWatch>();
  const hints = new Set<string>();
  let present = '';
  let scanning = false;
  let nextScan: NodeJS.Timeout | undefined;
  let closed = false;

  const importer = createImporter(library, {
    onStatus,
    onFolder(store, path) {
      if (!closed) watches.getOrInsertComputed(store.id, () => startWatch(store)).include(path);
    },
  });

  function startWatch(store: StoreRow): StoreWatch {
    return watchStore(store.path, (path) => {
      if (hints.size === 0) setImmediate(followHints);
      hints.add(absolutePath(store.path, path));
    });
  }

  function followHints(): void {
    if (!closed) importer.followHints([...hints]).catch(alreadyReported);
    hints.clear();
  }

  function rescan(): void {
    if (scanning) return;
    scanning = true;
    clearTimeout(nextScan);
    const start = performance.now();
    void importer
      .catchUp()
      .catch(alreadyReported)
      .finally(() => {
        const rest = Math.min(LONGEST_REST_MS, Math.max(SHORTEST_REST_MS, REST_PER_SCAN * (performance.now() - start)));
        if (!closed) nextScan = setTimeout(rescan, restMs ?? rest);
        scanning = false;
      });
  }

  function stopWatching(): void {
    for (const watch of watches.values()) watch.close();
    watches.clear();
  }

  function checkStores(): void {
    if (scanning) return;
    const now = JSON.stringify(listStores(library).filter((store) => store.watched && existsSync(store.path)));
    if (now === present) return;
    present = now;
    stopWatching();
    rescan();
  }

  checkStores();
  const storeCheck = setInterval(checkStores, STORE_CHECK_MS);
  return {
    ...importer,
    close() {
      closed = true;
      clearInterval(storeCheck);
      clearTimeout(nextScan);
      stopWatching();
      return importer.close();
    },
  };
}

/** A failed pass shows in the status, and the next scan tries again. */
function alreadyReported(): void {}
