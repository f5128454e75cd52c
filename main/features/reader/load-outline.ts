import { expandBriefly } from '../../library/compression.ts';
import type { Library } from '../../library/library.ts';
import { listPieces, pieceStart, readOutlines } from '../../library/pieces.ts';
import type { Entry } from '../../transcript/entry.ts';
import { decodeOutline } from '../../transcript/outline-codec.ts';

/** A file's outline, in the pieces that it is stored in. */
export type OutlinePieces = { offset: number; size: number; entries: Entry[] }[];

/** Decodes only the pieces that `known` lacks, so following a long session costs little. */
export function loadOutline(
  library: Library,
  file: number,
  known: OutlinePieces = [],
  until = Infinity,
): OutlinePieces {
  const stored = known.length === 0 ? [] : listPieces(library, file);
  const firstNew = known.findIndex(
    ({ offset, size }, index) => stored[index]?.offset !== offset || stored[index].size !== size,
  );
  const kept = firstNew === -1 ? known : known.slice(0, firstNew);
  const from = kept.reduce((sum, piece) => sum + piece.size, 0);
  const added = decodePieces(library, file, from, until);
  // The importer merged pieces between the two queries.
  if (from > 0 && from < until && stored.length > kept.length && added[0]?.offset !== from)
    return loadOutline(library, file);
  return [...kept, ...added];
}

/** The entries of the pieces that start at `from` or later. */
export function loadOutlineFrom(library: Library, file: number, from: number): Entry[] {
  return entriesOf(decodePieces(library, file, from));
}

/** The entries of the piece that holds the byte at `offset`. */
export function loadOutlineAround(library: Library, file: number, offset: number): Entry[] {
  return entriesOf(decodePieces(library, file, pieceStart(library, file, offset), offset + 1));
}

function decodePieces(library: Library, file: number, from: number, until?: number): OutlinePieces {
  return readOutlines(library, file, from, until).map(({ offset, size, outline }) => ({
    offset,
    size,
    entries: decodeOutline(expandBriefly(outline), file),
  }));
}

export function entriesOf(pieces: OutlinePieces): Entry[] {
  return new Array<Entry>().concat(...pieces.map((piece) => piece.entries));
}
