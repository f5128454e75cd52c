import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Library } from '../library/library.ts';

/** The collection holds up the thread, so it waits until the user is unlikely to be back at that moment. */
const IDLE_MS = 12_000;
const WORTH_TRIMMING_BYTES = 6_000_000;

/**
 * Returns a function to call at each piece of work. Once the thread has been idle for a while, its garbage is handed
 * back to the system: outside a page, V8 keeps a heap at its peak for long, or for good.
 */
export function trimWhenIdle(library: Library, mayCollect = (): boolean => true): () => void {
  let trimmed = 0;
  const timer = setTimeout(() => {
    library.dropCaches();
    if (!mayCollect() || footprint() < trimmed + WORTH_TRIMMING_BYTES) return;
    setFlagsFromString('--expose-gc');
    runInNewContext(`gc({ type: 'major', flavor: 'last-resort' })`);
    trimmed = footprint();
  }, IDLE_MS).unref();
  return () => void timer.refresh();
}

function footprint(): number {
  const { total_physical_size: heap, external_memory: buffers } = getHeapStatistics();
  return heap + buffers;
}
