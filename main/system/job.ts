import { setImmediate } from 'node:timers/promises';

/** Long work that shares its thread: it reports progress, lets other calls in, and stops when told to. */
export interface Job {
  /** Resolves at once, unless it is time to let other work in. Throws if the job was cancelled. */
  advance: (bytes?: number) => Promise<void> | undefined;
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
  return {
    advance(bytes = 0) {
      done += bytes;
      return performance.now() < sliceEnd ? undefined : pause();
    },
  };
}
