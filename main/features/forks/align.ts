import { diffWordsWithSpace } from 'diff';
import type { ComparedText, Segment, Sides } from '../../../contract/views/forks.ts';
import { hashId } from '../../transcript/hash-id.ts';

const SIGNATURE_WORDS = 16;
const SIMILAR = 0.35;
/** Unrelated turns still sit side by side, rather than each facing a gap. */
const SIDE_BY_SIDE = 0.01;
/** Turns are not matched across more than this many that one side lacks. */
const MAX_DRIFT = 300;
const SIGNED_CHARACTERS = 600;
const MAX_WORD_EDITS = 300;
const MAX_DIFFED_CHARACTERS = 20_000;

interface Signature {
  bits: Int32Array;
  size: number;
}

/** The words at a text's start, as a set of bits. Scripts without spaces count by the character. */
function signature(text: string): Signature {
  const bits = new Int32Array(SIGNATURE_WORDS);
  for (const word of text
    .slice(0, SIGNED_CHARACTERS)
    .toLowerCase()
    .match(/[\u3040-\u9fff]|[\p{L}\p{N}]+/gu) ?? []) {
    const bit = hashId(word) % (32 * SIGNATURE_WORDS);
    bits[bit >>> 5] = (bits[bit >>> 5] ?? 0) | (1 << bit);
  }
  return { bits, size: bits.reduce((sum, word) => sum + bitCount(word), 0) };
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function similarity(a: Signature, b: Signature): number {
  let both = 0;
  for (let index = 0; index < SIGNATURE_WORDS; index++) {
    const shared = (a.bits[index] ?? 0) & (b.bits[index] ?? 0);
    if (shared !== 0) both += bitCount(shared);
  }
  const either = a.size + b.size - both;
  return either === 0 ? 1 : both / either;
}

/** Pairs up two lists of prompts in order, as indexes, so that the most similar face each other. */
export function alignPrompts(left: string[], right: string[]): Sides<number | null>[] {
  const [a, b] = [left.map(signature), right.map(signature)];
  const reach = MAX_DRIFT + Math.abs(a.length - b.length);
  const width = Math.min(b.length + 1, 2 * reach + 1);
  const first = (row: number): number => Math.max(0, Math.min(row - reach, b.length + 1 - width));
  const best = new Float32Array((a.length + 1) * width);
  const at = (row: number, column: number): number =>
    column < first(row) || column >= first(row) + width ? 0 : (best[row * width + column - first(row)] ?? 0);
  const gain = (row: number, column: number): number => {
    const one = a[row];
    const other = b[column];
    const score = one && other ? similarity(one, other) : 0;
    return score >= SIMILAR ? score : SIDE_BY_SIDE;
  };
  const paired = (row: number, column: number): number => Math.fround(at(row + 1, column + 1) + gain(row, column));
  for (let row = a.length - 1; row >= 0; row--) {
    const start = first(row);
    let column = Math.min(b.length, start + width) - 1;
    // Each cell's neighbours are carried over from the one before.
    for (let right = at(row, column + 1), diagonal = at(row + 1, column + 1); column >= start; column--) {
      const below = at(row + 1, column);
      right = Math.max(Math.fround(diagonal + gain(row, column)), below, right);
      best[row * width + column - start] = right;
      diagonal = below;
    }
  }
  const pairs: Sides<number | null>[] = [];
  for (let row = 0, column = 0; row < a.length || column < b.length;) {
    if (row < a.length && column < b.length && paired(row, column) >= at(row, column)) pairs.push([row++, column++]);
    else if (column === b.length || (row < a.length && at(row + 1, column) >= at(row, column + 1)))
      pairs.push([row++, null]);
    else pairs.push([null, column++]);
  }
  return pairs;
}

/** Marks the words that differ between similar texts. Marking unrelated ones would only be noise. */
export function compareTexts(left: string | null, right: string | null): Sides<ComparedText | null> {
  const isWorthIt =
    left !== null &&
    right !== null &&
    left.length + right.length < MAX_DIFFED_CHARACTERS &&
    similarity(signature(left), signature(right)) >= SIMILAR / 2;
  const changes = isWorthIt ? diffWordsWithSpace(left, right, { maxEditLength: MAX_WORD_EDITS }) : undefined;
  const kept =
    changes?.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.trim().length), 0) ?? 0;
  const isSimilar = kept >= SIMILAR * Math.min(left?.length ?? 0, right?.length ?? 0);
  const side = (text: string | null, other: 'added' | 'removed'): ComparedText | null =>
    text === null
      ? null
      : {
          text,
          segments:
            changes && isSimilar
              ? joinRuns(
                  changes
                    .filter((change) => !change[other])
                    .map(({ value, added, removed }) => [value, added || removed]),
                )
              : null,
        };
  return [side(left, 'added'), side(right, 'removed')];
}

/** The space between two marked words is marked too. */
function joinRuns(segments: Segment[]): Segment[] {
  const runs: Segment[] = [];
  for (const [index, [text, differs]] of segments.entries()) {
    const last = runs.at(-1);
    const isMarked = differs || (text.trim() === '' && last?.[1] === true && segments[index + 1]?.[1] === true);
    if (last?.[1] === isMarked) last[0] += text;
    else runs.push([text, isMarked]);
  }
  return runs;
}
