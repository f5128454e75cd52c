import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Library } from '../library/library.ts';

const IDLE_MS = 4000;
const WORTH_TRIMMING_BYTES = 6_000_000;
/** Collecting more at once would hold up the thread. A heap that has grown this large, V8 shrinks by itself, in steps. */
const MOST_TO_COLLECT_BYTES = 64_000_000;

/**
 * Returns a function to call at each piece of work. Once the thread has been idle for a while, its garbage is handed
 * back to the system: outside a page, V8 keeps a small heap at its peak for good.
 */
export function trimWhenIdle(library: Library): () => void {
  let trimmed = 0;
  const timer = setTimeout(() => {
    library.dropCaches();
    if (footprint() < trimmed + WORTH_TRIMMING_BYTES) return;
    if (getHeapStatistics().used_heap_size > MOST_TO_COLLECT_BYTES) return;
    setFlagsFromString('--expose-gc');
    runInNewContext(`gc({ type: 'major' })`);
    trimmed = footprint();
  }, IDLE_MS).unref();
  return () => void timer.refresh();
}

function footprint(): number {
  const { total_physical_size: heap, external_memory: buffers } = getHeapStatistics();
  return heap + buffers;
}
