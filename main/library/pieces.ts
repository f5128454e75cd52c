import { emptyFacts, type Facts } from '../transcript/facts.ts';
import type { Library } from './library.ts';

/** Searchable text, and a bitmap of the n-grams in it. */
export interface Chunk {
  kind: number;
  filter: Uint8Array;
  data: Uint8Array;
}

/** What import derives from one block. Files that are not transcripts have chunks at most. */
export interface Piece {
  offset: number;
  size: number;
  facts: string | null;
  /** As in `facts`. */
  lastTime: number;
  outline: Uint8Array | null;
  usage: Uint8Array | null;
  touches: string;
  summaries: { leaf: number; text: string }[];
  chunks: Chunk[];
}

export interface PieceInfo {
  id: number;
  offset: number;
  size: number;
}

export function replacePieces(
  { index }: Library,
  file: { id: number; session: number | null },
  from: number,
  pieces: Piece[],
): void {
  const last = pieces.at(-1);
  if (last === undefined) return;
  index.run('delete from piece where file = ? and offset >= ?', file.id, from);
  for (const { offset, size, facts, outline, usage, touches, summaries, chunks } of pieces) {
    const sql = 'insert into piece (file, offset, size, facts, outline, usage) values (?, ?, ?, ?, ?, ?)';
    const piece = index.run(sql, file.id, offset, size, facts, outline, usage);
    if (touches !== '') index.run('insert into touch values (?, ?)', piece, touches);
    for (const { leaf, text } of summaries) index.run('insert into summary values (null, ?, ?, ?)', piece, leaf, text);
    if (file.session === null) continue;
    for (const { kind, filter, data } of chunks) {
      const chunk = index.run('insert into chunk values (null, ?, ?)', piece, data);
      const head = [chunk, file.id, file.session, kind];
      index.run('insert into loose values (?, ?, ?, ?, ?, ?)', ...head, filter.length, filter);
    }
  }
  index.run('insert or replace into indexed_file values (?, ?, ?)', file.id, last.offset + last.size, last.facts);
}

export function listPieces({ index }: Library, file: number): PieceInfo[] {
  return index.all('select id, offset, size from piece where file = ? order by offset', file);
}

export function fileOfPiece({ index }: Library, piece: number): number | undefined {
  return index.get<{ file: number }>('select file from piece where id = ?', piece)?.file;
}

/** Where the piece that holds the byte at `offset` starts. */
export function pieceStart({ index }: Library, file: number, offset: number): number {
  const sql = 'select max(offset) as start from piece where file = ? and offset <= ?';
  return index.get<{ start: number | null }>(sql, file, offset)?.start ?? 0;
}

/** The compressed outlines of the pieces that start in this range. */
export function readOutlines(
  { index }: Library,
  file: number,
  from: number,
  until = Infinity,
): (PieceInfo & { outline: Buffer })[] {
  const sql =
    'select id, offset, size, outline from piece where file = ? and offset >= ? and offset < ? and outline is not null';
  return index.all(`${sql} order by offset`, file, from, until);
}

export function readUsageTables({ index }: Library): Buffer[] {
  return index.all<{ usage: Buffer }>('select usage from piece where usage is not null').map((row) => row.usage);
}

/** How much of a file has been indexed. It trails the archive after a crash and during a rebuild. */
export function indexedSize({ index }: Library, file: number): number {
  return index.get<{ size: number }>('select size from indexed_file where file = ?', file)?.size ?? 0;
}

/** The same for many files, in their order. A scan asks this of every file, and a query for each adds up. */
export function indexedSizes({ index }: Library, files: number[]): number[] {
  const sql = `select json_group_array(coalesce(size, 0) order by key) as sizes
    from json_each(?) left join indexed_file on file = value`;
  return JSON.parse(index.get<{ sizes: string }>(sql, JSON.stringify(files))?.sizes ?? '[]');
}

/** The facts of the first `offset` bytes of a file. */
export function factsBefore({ index }: Library, file: number, offset: number): Facts | null {
  const sql = 'select facts from piece where file = ? and offset < ? order by offset desc limit 1';
  return parseFacts(index.get<{ facts: string | null }>(sql, file, offset)?.facts);
}

export function factsOf({ index }: Library, file: number): Facts | null {
  return parseFacts(index.get<{ facts: string | null }>('select facts from indexed_file where file = ?', file)?.facts);
}

/** The names of the plans of every session. */
export function listSlugs({ index }: Library): { slug: string; file: number }[] {
  const sql = `select value as slug, file from indexed_file, json_each(facts, '$.slugs')`;
  return index.all(sql);
}

function parseFacts(json: string | null | undefined): Facts | null {
  return json ? Object.assign(emptyFacts(), JSON.parse(json)) : null;
}

const NO_FACTS = new Map(Object.entries(emptyFacts()));

/** Most facts of most files are empty, and those are left out. */
export function encodeFacts(facts: Facts): string {
  const known = Object.entries(facts).filter(([name, value]) =>
    Array.isArray(value) ? value.length > 0 : value !== NO_FACTS.get(name),
  );
  return JSON.stringify(Object.fromEntries(known));
}
