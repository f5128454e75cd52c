import type { Hunk } from '../../../contract/views/conversation.ts';
import { lineCount, linesOf, splitLines } from './line-diff.ts';
import type { View } from './picture.ts';

/** Line numbers, from the first to one past the last. */
export type Range = [from: number, to: number];

export const overlaps = ([from, to]: Range, [otherFrom, otherTo]: Range): boolean => from < otherTo && otherFrom < to;

/** Empty for a view whose place is not known. */
export function rangeOf({ start, text }: View): Range {
  return start === null ? [0, 0] : [start, start + splitLines(text).length];
}

export function oldRange({ oldStart, lines }: Hunk): Range {
  return [oldStart, oldStart + lines.filter((line) => /^[ -]/.test(line)).length];
}

/** The line numbers at which a view's text occurs, as far as the line `until`. Only the first, for an unplaced fragment. */
export function occurrences(padded: string, { shape, text, start }: View, until = start): number[] {
  const needle = shape === 'lines' ? `\n${text}` : text;
  const lines: number[] = [];
  for (let at = padded.indexOf(needle), counted = 0, line = 1; at !== -1; at = padded.indexOf(needle, at + 1)) {
    line += lineCount(padded.slice(counted, at)) - 1;
    // A fragment's match lies after the padding's newline, where that of whole lines starts on it.
    lines.push(shape === 'lines' ? line : line - 1);
    counted = at;
    if (lines.at(-1) === until || (shape === 'fragment' && start === null)) break;
  }
  return lines;
}

/** The stretch of the file that a part of it has become, going by the lines that they share. */
export function counterpart({ text, start }: View, disk: string): { text: string; start: number } {
  const lines = linesOf(disk);
  const seen = splitLines(text);
  const position = new Map<string, number>();
  for (const [index, line] of lines.entries()) position.set(line, position.has(line) ? -1 : index);
  const shifts = seen.flatMap((line, index) =>
    (position.get(line) ?? -1) === -1 ? [] : (position.get(line) ?? 0) - index,
  );
  if (shifts.length === 0 && start === null) return { text: '', start: 1 };
  const from = Math.max(0, shifts[0] ?? (start ?? 1) - 1);
  return { text: lines.slice(from, (shifts.at(-1) ?? from) + seen.length).join(''), start: from + 1 };
}

export function newRange({ newStart, lines }: Hunk): Range {
  return [newStart, newStart + lines.filter((line) => /^[ +]/.test(line)).length];
}

export function isCovered(hunk: Hunk, ranges: Range[], totalLines: number): boolean {
  const [from, to] = newRange(hunk);
  // A deletion shows only from the lines on both sides of it.
  const [first, last] = from === to ? [Math.max(1, from - 1), Math.min(from, totalLines - 1)] : [from, to - 1];
  for (let line = first; line <= last; line++)
    if (!ranges.some(([low, high]) => low <= line && line < high)) return false;
  return ranges.length > 0;
}
