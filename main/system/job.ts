import { setImmediate } from 'node:timers/promises';

/** Long work that shares its thread: it reports progress, lets other calls in, and stops when told to. */
export interface Job {
  /** Resolves at once, unless it is time to let other work in. Throws if the job was cancelled. */
  advance: (bytes?: number) => Promise<void> | undefined;
  /** Maps an array, and lets other work in between its items. */
  map<From, To>(items: From[], change: (item: From) => To): Promise<To[]>;
}

const SLICE_MS = 10;

export function createJob(signal?: AbortSignal, onProgress?: (bytes: number) => void): Job {
  let done = 0;
  let sliceEnd = performance.now() + SLICE_MS;
  async function pause(): Promise<void> {
    onProgress?.(done);
    await setImmediate();
    signal?.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  }
  function advance(bytes = 0): Promise<void> | undefined {
    done += bytes;
    return performance.now() < sliceEnd ? undefined : pause();
  }
  return {
    advance,
    async map(items, change) {
      const changed = [];
      for (const item of items) {
        changed.push(change(item));
        await advance();
      }
      return changed;
    },
  };
}
