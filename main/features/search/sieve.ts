import { setImmediate } from 'node:timers/promises';
import { type ChunkHead, type LooseChunk, readLoose } from '../../library/chunks.ts';
import type { Library } from '../../library/library.ts';
import { readSlabRow, readSlabs, type Slab } from '../../library/slabs.ts';
import { gramsOf, shiftFor } from './gram-filter.ts';

const PAGE = 500;
const RELEASE_AFTER_MS = 300_000;
/** More than this rule out next to nothing more. */
const MAX_GRAMS = 48;

export interface Sieve {
  /** The chunks that may hold all the terms, in no order. Some may be gone from the index. */
  sift(terms: string[]): Promise<ChunkHead[]>;
  release(): void;
}

/** While the user is searching, it holds the loose filters, and which chunks each slab has. */
export function createSieve(library: Library): Sieve {
  const loose = new Map<number, LooseChunk>();
  const slabs: Slab[] = [];
  let lastLoose = 0;
  let timer: NodeJS.Timeout | undefined;

  function release(): void {
    clearTimeout(timer);
    loose.clear();
    slabs.length = lastLoose = 0;
  }

  function loadPage(): boolean {
    const page = readLoose(library, lastLoose, PAGE);
    for (const chunk of page) loose.set((lastLoose = chunk.id), chunk);
    return page.length === PAGE;
  }

  /** After the loose filters, so that one which is sealed meanwhile is not missed. */
  function loadSlabs(): void {
    for (const slab of readSlabs(library, slabs.at(-1)?.id)) {
      slabs.push(slab);
      for (let at = 0; at < slab.width; at++) loose.delete(slab.column(at).id);
    }
  }

  return {
    release,
    async sift(terms) {
      clearTimeout(timer);
      timer = setTimeout(release, RELEASE_AFTER_MS).unref();
      while (loadPage()) await setImmediate();
      return library.index.read(() => {
        loadSlabs();
        if (terms.length === 0) return [];
        const grams = spreadOut([...new Set(terms.flatMap(gramsOf))]);
        const found: ChunkHead[] = [];
        for (const chunk of loose.values()) if (admits(chunk.filter, grams)) found.push(chunk);
        for (const slab of slabs) siftSlab(library, slab, grams, found);
        return found;
      });
    },
  };
}

/** Neighbouring grams tend to occur together, so ones that lie far apart are tried first. */
function spreadOut(grams: number[]): number[] {
  const rank = (index: number): number => (index * 0.618) % 1;
  return grams
    .map((gram, index) => ({ gram, rank: rank(index) }))
    .toSorted((a, b) => a.rank - b.rank)
    .slice(0, MAX_GRAMS)
    .map(({ gram }) => gram);
}

function admits(filter: Uint8Array, grams: number[]): boolean {
  const shift = shiftFor(filter.length);
  for (const gram of grams) if (!(((filter[gram >>> (shift + 3)] ?? 0) >> ((gram >>> shift) & 7)) & 1)) return false;
  return true;
}

function siftSlab(library: Library, slab: Slab, grams: number[], found: ChunkHead[]): void {
  const { size, width } = slab;
  const passing = new Uint8Array(width / 8).fill(0xff);
  for (const gram of grams) {
    const row = readSlabRow(library, slab, gram >>> shiftFor(size));
    if (row === undefined || !intersect(passing, row)) return;
  }
  for (let at = 0; at < passing.length; at++) {
    for (let bits = passing[at] ?? 0; bits !== 0; bits &= bits - 1)
      found.push(slab.column(8 * at + 31 - Math.clz32(bits & -bits)));
  }
}

/** Returns whether any bit is left. */
function intersect(bits: Uint8Array, other: Uint8Array): boolean {
  let any = 0;
  for (let at = 0; at < bits.length; at++) any |= bits[at] = (bits[at] ?? 0) & (other[at] ?? 0);
  return any !== 0;
}
