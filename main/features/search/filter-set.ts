import { gramsOf, shiftFor } from './gram-filter.ts';

const SLAB_BYTES = 512 * 1024;
const MAX_SLOTS = 64;

/** Filters of one size, interleaved: the same word of each lies side by side, so testing them all costs one trip to memory. */
interface Slab<Item> {
  words: Int32Array;
  slots: number;
  items: Item[];
}

export interface FilterSet<Item> {
  add(filter: Uint8Array, item: Item): void;
  /** The items whose filter admits all the terms, in no particular order. */
  sift(terms: string[]): Item[];
}

function wordsOf(filter: Uint8Array): Int32Array {
  const aligned = filter.byteOffset % 4 === 0 ? filter : new Uint8Array(filter);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
}

export function createFilterSet<Item>(): FilterSet<Item> {
  const slabsBySize = new Map<number, Slab<Item>[]>();
  return {
    add(filter, item) {
      const slabs = slabsBySize.get(filter.length) ?? [];
      const source = wordsOf(filter);
      let slab = slabs.at(-1);
      if (slab === undefined || slab.items.length === slab.slots) {
        const slots = Math.max(1, Math.min(MAX_SLOTS, Math.floor(SLAB_BYTES / filter.length)));
        slabsBySize.set(filter.length, slabs);
        slabs.push((slab = { words: new Int32Array(slots * source.length), slots, items: [] }));
      }
      const { words, slots, items } = slab;
      for (let word = 0, at = items.length; word < source.length; word++, at += slots) words[at] = source[word] ?? 0;
      items.push(item);
    },
    sift(terms) {
      const found: Item[] = [];
      const grams = terms.flatMap(gramsOf);
      for (const [size, slabs] of slabsBySize) {
        const bits = grams.map((gram) => gram >>> shiftFor(size));
        for (const slab of slabs) siftSlab(slab, bits, found);
      }
      return found;
    },
  };
}

const survivors = new Uint8Array(MAX_SLOTS);

function siftSlab<Item>({ words, slots, items }: Slab<Item>, bits: number[], found: Item[]): void {
  let count = items.length;
  for (let slot = 0; slot < count; slot++) survivors[slot] = slot;
  for (let probe = 0; probe < bits.length && count > 0; probe++) {
    const bit = bits[probe] ?? 0;
    const row = (bit >>> 5) * slots;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const slot = survivors[index] ?? 0;
      survivors[kept] = slot;
      kept += ((words[row + slot] ?? 0) >>> (bit & 31)) & 1;
    }
    count = kept;
  }
  for (let index = 0; index < count; index++) {
    const item = items[survivors[index] ?? 0];
    if (item !== undefined) found.push(item);
  }
}
