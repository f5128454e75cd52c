import { filterOf } from './gram-filter.ts';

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
      for (const [size, slabs] of slabsBySize) {
        const wanted = wordsOf(filterOf(terms, size));
        const positions: number[] = [];
        for (let word = 0; word < wanted.length; word++) if (wanted[word] !== 0) positions.push(word);
        for (const slab of slabs) siftSlab(slab, wanted, positions, found);
      }
      return found;
    },
  };
}

const survivors = new Uint8Array(MAX_SLOTS);

function siftSlab<Item>(
  { words, slots, items }: Slab<Item>,
  wanted: Int32Array,
  positions: number[],
  found: Item[],
): void {
  let count = items.length;
  for (let slot = 0; slot < count; slot++) survivors[slot] = slot;
  for (let probe = 0; probe < positions.length && count > 0; probe++) {
    const position = positions[probe] ?? 0;
    const bits = wanted[position] ?? 0;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const slot = survivors[index] ?? 0;
      survivors[kept] = slot;
      kept += Number(((words[position * slots + slot] ?? 0) & bits) === bits);
    }
    count = kept;
  }
  for (const slot of survivors.subarray(0, count)) {
    const item = items[slot];
    if (item !== undefined) found.push(item);
  }
}
