import { pagesOf } from './database.ts';
import type { Library } from './library.ts';

export interface ChunkHead {
  id: number;
  file: number;
  session: number;
  kind: number;
}

/** A chunk whose filter is not in a slab yet. */
export interface LooseChunk extends ChunkHead {
  filter: Uint8Array;
}

const SELECT_LOOSE = 'select chunk as id, file, session, kind, filter from loose';

export function readLoose({ index }: Library, afterId: number, limit: number): LooseChunk[] {
  return index.all(`${SELECT_LOOSE} where chunk > ? order by chunk limit ?`, afterId, limit);
}

/** How many loose filters there are of each size. */
export function countLoose({ index }: Library): { size: number; count: number }[] {
  return index.all('select size, count(*) as count from loose group by size');
}

/** Removes the oldest loose filters of a size, and returns them. */
export function takeLoose({ index }: Library, size: number, count: number): LooseChunk[] {
  const taken = index.all<LooseChunk>(`${SELECT_LOOSE} where size = ? order by chunk limit ?`, size, count);
  index.run('delete from loose where size = ? and chunk <= ?', size, taken.at(-1)?.id ?? 0);
  return taken;
}

/** Undefined for a chunk that has been merged into another, or erased. */
export function readChunkText({ index }: Library, id: number): Uint8Array | undefined {
  return index.get<{ data: Uint8Array }>('select data from chunk where id = ?', id)?.data;
}

/** The paths that each piece, by its id, read or edited. */
export function pagesOfTouches({ index }: Library): Iterable<{ id: number; paths: string }[]> {
  const sql = 'select piece as id, paths from touch where piece > ? order by piece limit ?';
  return pagesOf((after, limit) => index.all(sql, after, limit));
}
