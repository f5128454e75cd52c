import { setImmediate } from 'node:timers/promises';
import { type ChunkHead, readChunkHeads } from '../../library/chunks.ts';
import type { Library } from '../../library/library.ts';

const PAGE = 2000;
const RELEASE_AFTER_MS = 300_000;

export interface ChunkCache {
  /** Every session's chunks, oldest first. It may list chunks that are gone. */
  bySession(): Promise<Map<number, ChunkHead[]>>;
  release(): void;
}

/** Holds the bitmaps in memory while the user is searching. */
export function createChunkCache(library: Library): ChunkCache {
  let held = { chunks: new Map<number, ChunkHead[]>(), lastId: 0 };
  let timer: NodeJS.Timeout | undefined;

  function release(): void {
    clearTimeout(timer);
    held = { chunks: new Map(), lastId: 0 };
  }

  function readPage(): boolean {
    const heads = readChunkHeads(library, held.lastId, PAGE);
    for (const head of heads) {
      if (!held.chunks.has(head.session)) held.chunks.set(head.session, []);
      held.chunks.get(head.session)?.push(head);
      held.lastId = head.id;
    }
    return heads.length === PAGE;
  }

  return {
    release,
    async bySession() {
      clearTimeout(timer);
      timer = setTimeout(release, RELEASE_AFTER_MS).unref();
      while (readPage()) await setImmediate();
      return held.chunks;
    },
  };
}
