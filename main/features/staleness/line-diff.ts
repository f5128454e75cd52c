import { structuredPatch } from 'diff';
import type { Hunk } from '../../../contract/views/conversation.ts';

export interface DiffOptions {
  context: number;
  /** Past this many differing lines, everything between the first and last difference is one hunk. */
  maxEdits: number;
}

export const FOR_VERDICT: DiffOptions = { context: 0, maxEdits: 200 };
export const FOR_DISPLAY: DiffOptions = { context: 3, maxEdits: 2000 };

export function lineCount(text: string): number {
  let count = 1;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Each with its newline, even the last. */
export const linesOf = (text: string): string[] => splitLines(text.replace(/([^\n])$/, '$1\n'));

export function splitLines(text: string): string[] {
  return text === '' ? [] : text.split(/(?<=\n)/);
}

export function diffLines(before: string, after: string, { context, maxEdits }: DiffOptions): Hunk[] {
  const [left, right] = [splitLines(before), splitLines(after)];
  let head = 0;
  while (head < left.length && left[head] === right[head]) head++;
  let tail = 0;
  while (tail < Math.min(left.length, right.length) - head && left.at(-1 - tail) === right.at(-1 - tail)) tail++;
  const from = Math.max(0, head - context);
  const middle = (lines: string[], margin: number): string[] =>
    lines.slice(margin === 0 ? head : from, lines.length - Math.max(0, tail - margin));
  const patch = structuredPatch('', '', middle(left, context).join(''), middle(right, context).join(''), '', '', {
    context,
    maxEditLength: maxEdits,
  });
  if (patch)
    return patch.hunks.map(({ oldStart, newStart, lines }) => ({
      oldStart: oldStart + from,
      newStart: newStart + from,
      lines,
    }));
  const marked = (mark: string, lines: string[]): string[] =>
    middle(lines, 0).map((line) => mark + line.replace(/\n$/, ''));
  return [{ oldStart: head + 1, newStart: head + 1, lines: [...marked('-', left), ...marked('+', right)] }];
}

export function unifiedText(hunks: Hunk[]): string {
  const length = (lines: string[], mark: string): number =>
    lines.filter((line) => line.startsWith(' ') || line.startsWith(mark)).length;
  return hunks
    .flatMap(({ oldStart, newStart, lines }) => [
      `@@ -${oldStart},${length(lines, '-')} +${newStart},${length(lines, '+')} @@`,
      ...lines,
    ])
    .join('\n');
}
