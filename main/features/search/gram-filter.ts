// A bitmap of a text's hashed n-grams, case folded. It can wrongly admit a text, but never wrongly rules one out.
// Every 3, 4 and 6 characters make a gram. A gram's bit is the top of its hash, as much as the bitmap's size needs.
import { isAscii } from 'node:buffer';
import { foldInPlace } from './fold.ts';

/** A short text hardly repeats a gram, and so fills more bits. */
const bitsFor = (characters: number): number => characters * (characters < 8000 ? 3 : 1.5);
const LONG = 6;
/** The trigrams of a longer term cost reads, and rule out no more than its other grams. */
const LONG_TERM = 8;
const SMALLEST_SIZE_LOG = 9;
const LOWER_CASE = 0x20202020;
const MIX = 0x9e3779b1 | 0;
/** Its low byte is 0, so a word's last character has no part in the product. */
const MIX_THREE = 0x9e377900 | 0;
const MIX_AGAIN = 0x85ebca6b | 0;

/** A word of two wide characters has only three grams. These rule out, besides, every text that has no wide one. */
const HAS_WIDE = [1, 2, 3, 4, 5, 6, 7, 8];

const spareMarks = new Uint8Array(1 << 18);

const wordAt = (text: DataView, at: number): number => text.getInt32(at, true) | LOWER_CASE;
const trigram = (word: number): number => Math.imul(word, MIX_THREE);
const shortGram = (word: number): number => Math.imul(word, MIX);
const longGram = (head: number, word: number): number => Math.imul(head ^ word, MIX_AGAIN);
const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** How far to shift a hash for its bit in a filter of this many bytes. */
export const shiftFor = (bytes: number): number => Math.clz32(8 * bytes) + 1;

/** The hottest loop of an import. Storing a byte for each bit, and packing them afterwards, beats setting bits. */
function markGrams(marks: Uint8Array, shift: number, text: DataView, length: number): void {
  for (let at = 0; at + LONG <= length; at++) {
    const word = wordAt(text, at);
    const head = shortGram(word);
    marks[trigram(word) >>> shift] = 1;
    marks[head >>> shift] = 1;
    marks[longGram(head, wordAt(text, at + LONG - 4)) >>> shift] = 1;
  }
}

function packMarks(marks: Uint8Array): Uint8Array {
  const words = viewOf(marks);
  const filter = new Uint8Array(marks.length / 8);
  // The multiplication gathers a bit from each of eight bytes into the top one, in order.
  for (let at = 0; at < filter.length; at++)
    filter[at] = Math.imul(words.getInt32(8 * at, true) | (words.getInt32(8 * at + 4, true) << 4), 0x01020408) >>> 24;
  return filter;
}

/** The hashes of the grams that start at `from` or later, and of the wide ones. */
function gramsFrom(text: DataView, from: number, length: number, wide: number[], withTrigrams = true): number[] {
  const grams = (wide.length > 0 ? [...HAS_WIDE, ...wide] : wide).map(shortGram);
  for (let at = from; at + 3 <= length; at++) {
    if (withTrigrams) grams.push(trigram(text.getUint16(at, true) | (text.getUint8(at + 2) << 16) | LOWER_CASE));
    if (at + 4 > length) break;
    const head = shortGram(wordAt(text, at));
    grams.push(head);
    if (at + LONG <= length) grams.push(longGram(head, wordAt(text, at + LONG - 4)));
  }
  return grams;
}

/** Overwrites `utf8`. */
export function buildFilter(utf8: Uint8Array): Uint8Array {
  const text = viewOf(utf8);
  const wide: number[] = [];
  const length = isAscii(utf8) ? utf8.length : foldInPlace(text, wide);
  const bits = 2 ** Math.max(SMALLEST_SIZE_LOG, Math.round(Math.log2(bitsFor(length))));
  const marks = bits <= spareMarks.length ? spareMarks.subarray(0, bits).fill(0) : new Uint8Array(bits);
  const shift = shiftFor(bits / 8);
  markGrams(marks, shift, text, length);
  for (const gram of gramsFrom(text, Math.max(0, length - LONG + 1), length, wide)) marks[gram >>> shift] = 1;
  return packMarks(marks);
}

/** The hashes that a filter holds if its text has this term. */
export function gramsOf(term: string): number[] {
  const text = viewOf(Buffer.from(term));
  const wide: number[] = [];
  return gramsFrom(text, 0, foldInPlace(text, wide), wide, term.length < LONG_TERM);
}
