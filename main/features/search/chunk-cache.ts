import { setImmediate } from 'node:timers/promises';
import { type ChunkHead, readChunkHeads } from '../../library/chunks.ts';
import type { Library } from '../../library/library.ts';
import { createFilterSet } from './filter-set.ts';

const PAGE = 1000;
const RELEASE_AFTER_MS = 300_000;

export interface ChunkCache {
  /** The chunks that may hold all the terms, in no order. Some may be gone from the index. */
  sift(terms: string[]): Promise<ChunkHead[]>;
  release(): void;
}

/** Holds the bitmaps in memory while the user is searching. */
export function createChunkCache(library: Library): ChunkCache {
  let filters = createFilterSet<ChunkHead>();
  let lastId = 0;
  let timer: NodeJS.Timeout | undefined;

  function release(): void {
    clearTimeout(timer);
    filters = createFilterSet();
    lastId = 0;
  }

  function readPage(): boolean {
    const rows = readChunkHeads(library, lastId, PAGE);
    for (const { filter, id, file, session, kind } of rows)
      filters.add(filter, { id: (lastId = id), file, session, kind });
    return rows.length === PAGE;
  }

  return {
    release,
    async sift(terms) {
      clearTimeout(timer);
      timer = setTimeout(release, RELEASE_AFTER_MS).unref();
      while (readPage()) await setImmediate();
      return terms.length === 0 ? [] : filters.sift(terms);
    },
  };
}
