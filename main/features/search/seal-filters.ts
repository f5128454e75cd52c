import { countLoose, takeLoose } from '../../library/chunks.ts';
import type { Library } from '../../library/library.ts';
import { insertSlab } from '../../library/slabs.ts';
import { transpose } from './transpose.ts';

/** Wide slabs make for few reads in a search, but forgetting a session rewrites each one that it is in. */
const MAX_SLAB_BYTES = 8 * 1024 * 1024;
const MAX_COLUMNS = 2048;
/** Fewer are tested sooner where they lie. */
const MIN_COLUMNS = 128;

/** Moves loose filters into slabs, inside the caller's transaction. While `moreToCome`, only into the widest slabs. */
export function sealFilters(library: Library, moreToCome: boolean): void {
  for (const { size, count } of countLoose(library)) {
    const widest = Math.min(MAX_COLUMNS, MAX_SLAB_BYTES / size);
    const fewest = moreToCome ? widest : Math.min(widest, MIN_COLUMNS);
    for (let left = count; widest >= 32 && left >= fewest; left -= widest) {
      const loose = takeLoose(library, size, Math.min(widest, left - (left % 32)));
      insertSlab(library, size, loose, transpose(loose.map(({ filter }) => filter)));
    }
  }
}
