import type { Library } from './library.ts';

export interface ChunkHead {
  id: number;
  file: number;
  session: number;
  kind: number;
}

export function readChunkHeads(
  { index }: Library,
  afterId: number,
  limit: number,
): (ChunkHead & { filter: Uint8Array })[] {
  return index.all(
    'select id, file, session, kind, filter from chunk where id > ? order by id limit ?',
    afterId,
    limit,
  );
}

/** Undefined for a chunk that has been merged into another, or erased. */
export function readChunkText({ index }: Library, id: number): Uint8Array | undefined {
  return index.get<{ data: Uint8Array }>('select data from chunk_text where chunk = ?', id)?.data;
}

export function listTouches({ index }: Library): { file: number; paths: string }[] {
  return index.all('select file, paths from touch join piece on piece.id = touch.piece');
}
