// A slab holds the filters of many chunks turned on their side: a row for each bit, and a column for each chunk.
// A search reads only the rows of its own grams. Rows are stored a page's worth at a time, as bands.
import type { ChunkHead } from './chunks.ts';
import type { Library } from './library.ts';

export interface Slab {
  id: number;
  /** The bytes in each of its filters. */
  size: number;
  /** How many columns it has: a multiple of 32. */
  width: number;
  /** Each is decoded when asked for, since a search needs few of them. */
  column(index: number): ChunkHead;
}

/** What fits on one page of the index. */
const BAND_BYTES = 4040;
/** More bands than any slab has, so that one number is a band's key. */
const BANDS = 2 ** 16;
const COLUMN_BYTES = 16;
const ERASED: ChunkHead = { id: 0, file: 0, session: 0, kind: 0 };

const bandBytes = (rowBytes: number): number => BAND_BYTES - (BAND_BYTES % rowBytes);

function encodeColumns(columns: ChunkHead[]): Uint8Array {
  const cells = Buffer.allocUnsafe(COLUMN_BYTES * columns.length);
  let at = 0;
  for (const { id, file, session, kind } of columns)
    for (const value of [id, file, session, kind]) at = cells.writeUInt32LE(value, at);
  return cells;
}

function decodeColumn(cells: DataView, at: number): ChunkHead {
  return {
    id: cells.getUint32(at, true),
    file: cells.getUint32(at + 4, true),
    session: cells.getUint32(at + 8, true),
    kind: cells.getUint32(at + 12, true),
  };
}

export const columnsOf = (slab: Slab): ChunkHead[] => Array.from({ length: slab.width }, (_, at) => slab.column(at));

export function insertSlab({ index }: Library, size: number, columns: ChunkHead[], rows: Uint8Array): void {
  let key = BANDS * index.run('insert into slab values (null, ?, ?)', size, encodeColumns(columns));
  const step = bandBytes(columns.length / 8);
  for (let at = 0; at < rows.length; at += step)
    index.run('insert into band values (?, ?)', key++, rows.subarray(at, at + step));
}

export function readSlabs({ index }: Library, afterId = 0): Slab[] {
  return index
    .all<{ id: number; size: number; columns: Uint8Array }>('select * from slab where id > ? order by id', afterId)
    .map(({ id, size, columns }) => {
      const cells = new DataView(columns.buffer, columns.byteOffset, columns.length);
      return { id, size, width: columns.length / COLUMN_BYTES, column: (at) => decodeColumn(cells, at * COLUMN_BYTES) };
    });
}

/** Which of a slab's columns have this bit. Undefined once the slab is erased. */
export function readSlabRow({ index }: Library, { id, width }: Slab, bit: number): Uint8Array | undefined {
  const length = width / 8;
  const [start, step] = [bit * length, bandBytes(length)];
  const sql = 'select substr(rows, ?, ?) as row from band where key = ?';
  return index.get<{ row: Uint8Array }>(sql, (start % step) + 1, length, id * BANDS + Math.floor(start / step))?.row;
}

/** Gives the columns of these files, by id, another session. */
export function reassignColumns(library: Library, heirs: Map<number, number>): void {
  for (const slab of heirs.size === 0 ? [] : readSlabs(library)) {
    const columns = columnsOf(slab);
    if (!columns.some(({ file }) => heirs.has(file))) continue;
    setColumns(
      library,
      slab.id,
      columns.map((column) => ({ ...column, session: heirs.get(column.file) ?? column.session })),
    );
  }
}

/** Zeroes the columns of these files, since a filter can confirm a guess at its text. */
export function eraseColumns(library: Library, files: Set<number>): void {
  const { index } = library;
  for (const slab of readSlabs(library)) {
    const [id, columns] = [slab.id, columnsOf(slab)];
    if (!columns.some(({ file }) => files.has(file))) continue;
    const left = columns.map((column) => (files.has(column.file) ? ERASED : column));
    const range = [id * BANDS, (id + 1) * BANDS - 1];
    if (left.every((column) => column.id === 0)) {
      index.run('delete from band where key between ? and ?', ...range);
      index.run('delete from slab where id = ?', id);
      continue;
    }
    setColumns(library, id, left);
    const cleared = new Map<number, number>();
    for (const [at, column] of columns.entries())
      if (column !== left[at]) cleared.set(at >> 3, (cleared.get(at >> 3) ?? 0) | (1 << (at & 7)));
    const sql = 'select * from band where key between ? and ?';
    for (const { key, rows } of index.all<{ key: number; rows: Uint8Array }>(sql, ...range)) {
      for (const [byte, bits] of cleared)
        for (let at = byte; at < rows.length; at += columns.length / 8) rows[at] = (rows[at] ?? 0) & ~bits;
      index.run('update band set rows = ? where key = ?', rows, key);
    }
  }
}

function setColumns({ index }: Library, id: number, columns: ChunkHead[]): void {
  index.run('update slab set columns = ? where id = ?', encodeColumns(columns), id);
}
