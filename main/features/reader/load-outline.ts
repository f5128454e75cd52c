import { expandBriefly } from '../../library/compression.ts';
import type { Library } from '../../library/library.ts';
import { listPieces, pieceStart, readOutlines } from '../../library/pieces.ts';
import { isSidechain } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import { decodeOutline } from '../../transcript/outline-codec.ts';

/** A file's entries, and the pieces that they are stored in. */
export interface Outline {
  entries: Entry[];
  /** `first` is the index of a piece's first entry. */
  pieces: { offset: number; size: number; first: number }[];
}

const emptyOutline = (): Outline => ({ entries: [], pieces: [] });

/** Brings `outline` up to date in place, decoding only the pieces that it lacks, so following a long session costs little. */
export function loadOutline(library: Library, file: number, outline = emptyOutline(), until = Infinity): Outline {
  const { entries, pieces } = outline;
  // In one transaction, since the importer can merge pieces at any time.
  return library.index.read(() => {
    const stored = pieces.length === 0 ? [] : listPieces(library, file);
    const firstStale = pieces.findIndex(
      ({ offset, size }, index) => stored[index]?.offset !== offset || stored[index].size !== size,
    );
    if (firstStale !== -1) entries.length = pieces.splice(firstStale)[0]?.first ?? 0;
    const last = pieces.at(-1);
    return addPieces(library, file, outline, last ? last.offset + last.size : 0, until);
  });
}

/** The entries of the pieces that start at `from` or later. */
export function loadOutlineFrom(library: Library, file: number, from: number): Entry[] {
  return addPieces(library, file, emptyOutline(), from).entries;
}

/**
 * The entries from the piece that holds the last compaction but one, since the last can preserve messages from before
 * it. Null if that lies before the byte at `earliest`.
 */
export function loadOutlineOfContext(library: Library, file: number, earliest: number): Entry[] | null {
  const found: Entry[][] = [];
  let boundaries = 0;
  return library.index.read(() => {
    for (const { offset } of listPieces(library, file).toReversed()) {
      if (offset < earliest) break;
      const { entries } = addPieces(library, file, emptyOutline(), offset, offset + 1);
      found.unshift(entries);
      boundaries += entries.filter((entry) => entry.kind === 'boundary' && !isSidechain(entry)).length;
      if (boundaries >= 2) return found.flat();
    }
    return null;
  });
}

/** The entries of the piece that holds the byte at `offset`. */
export function loadOutlineAround(library: Library, file: number, offset: number): Entry[] {
  return addPieces(library, file, emptyOutline(), pieceStart(library, file, offset), offset + 1).entries;
}

function addPieces(
  library: Library,
  file: number,
  { entries, pieces }: Outline,
  from: number,
  until?: number,
): Outline {
  for (const { offset, size, outline } of readOutlines(library, file, from, until)) {
    const added = decodeOutline(expandBriefly(outline), file);
    pieces.push({ offset, size, first: entries.length });
    for (const entry of added) entries.push(entry);
  }
  return { entries, pieces };
}
