import type { Hunk } from '../../../contract/views/conversation.ts';
import { normalise } from '../../transcript/sightings.ts';
import { isCovered, newRange, occurrences, oldRange, overlaps, type Range, rangeOf } from './align.ts';
import { diffLines, FOR_VERDICT, lineCount, linesOf, splitLines } from './line-diff.ts';
import type { View } from './picture.ts';

const asInPatch = (line: string): string => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));

interface FileBeforeEdit {
  /** The transcript holds no copy of a large file. */
  text: string | null;
  patch: Hunk[];
  totalLines: number | null;
}

/** Lines as they were just before an edit, and the stretch of an outdated view that they stand for. */
interface Excerpt {
  actual: string[];
  /** Numbered within `actual`. */
  reread: Range[];
  /** Indexes into the view's lines. */
  place: Range;
}

/** Re-read lines excuse an outdated view only while they stand. Before an edit takes them away, this writes them into it. */
export function catchUp(outdated: View, rereads: View[], { text, patch, totalLines }: FileBeforeEdit): View {
  if (rereads.length === 0) return outdated;
  const growth = outdated.shape === 'whole' && totalLines !== null ? totalLines - lineCount(outdated.text) : null;
  if (!growth && rereads.every((view) => outdated.text.includes(view.text))) return outdated;
  if (text !== null && outdated.shape === 'whole') return withRereadLines(outdated, wholeExcerpt(text, rereads));
  return patch.reduce((view, hunk) => {
    const excerpt = excerptAround(hunk, view, rereads, growth);
    return excerpt ? withRereadLines(view, excerpt) : view;
  }, outdated);
}

function withRereadLines(outdated: View, { actual, reread, place: [start, end] }: Excerpt): View {
  const believed = linesOf(outdated.text);
  for (const change of diffLines(believed.slice(start, end).join(''), actual.join(''), FOR_VERDICT).toReversed()) {
    if (!isCovered(change, reread, actual.length + 1)) continue;
    const [[oldFrom, oldTo], [from, to]] = [oldRange(change), newRange(change)];
    believed.splice(start + oldFrom - 1, oldTo - oldFrom, actual.slice(from - 1, to - 1).join(''));
  }
  return { ...outdated, text: believed.join('').slice(0, outdated.text.endsWith('\n') ? undefined : -1) };
}

function wholeExcerpt(text: string, rereads: View[]): Excerpt {
  const padded = `\n${text}\n`;
  const reread = rereads.map((view) => rangeOf({ ...view, start: occurrences(padded, view).at(-1) ?? null }));
  return { actual: linesOf(text), reread, place: [0, Infinity] };
}

/** The lines that a hunk shows, with the re-read lines that overlap them. Null if those have no bearing on the view. */
function excerptAround(hunk: Hunk, outdated: View, rereads: View[], growth: number | null): Excerpt | null {
  const patched = oldRange(hunk);
  const shown = hunk.lines.filter((line) => /^[ -]/.test(line)).map((line) => normalise(`${line.slice(1)}\n`));
  const agrees = (view: View): boolean =>
    splitLines(view.text).every(
      (line, index) => (shown[rangeOf(view)[0] + index - patched[0]] ?? line).trim() === line.trim(),
    );
  const touching = rereads.filter((view) => overlaps(rangeOf(view), patched) && agrees(view));
  const ranges = touching.map(rangeOf);
  if (!ranges.some((range) => outdated.shape === 'whole' || overlaps(range, rangeOf(outdated)))) return null;

  const believed = linesOf(outdated.text);
  const withTabs = new Map(believed.map((line) => [asInPatch(line), line]));
  const first = Math.min(patched[0], ...ranges.map(([from]) => from));
  const actual: string[] = [];
  for (const [index, line] of shown.entries()) actual[patched[0] - first + index] = withTabs.get(line) ?? line;
  for (const view of touching)
    for (const [index, line] of splitLines(view.text).entries()) actual[rangeOf(view)[0] - first + index] = line;
  return {
    actual,
    reread: ranges.map(([from, to]) => [from - first + 1, to - first + 1]),
    place: placeIn(believed, actual, first - rangeOf(outdated)[0], growth),
  };
}

/** The indexes of the stretch that became `actual`. An end that changed is placed as if nothing changed beyond it. */
function placeIn(believed: string[], actual: string[], position: number, growth: number | null): Range {
  const only = (line = ''): number | null => {
    const index = believed.indexOf(line);
    return index !== -1 && index === believed.lastIndexOf(line) ? index : null;
  };
  const start = position <= 0 ? 0 : (only(actual[0]) ?? position);
  const last = only(actual.at(-1));
  const expectedEnd = growth === null ? start + actual.length : position + actual.length - growth;
  const endsFile = growth !== null && expectedEnd === believed.length;
  return [start, Math.max(start, last === null || endsFile ? expectedEnd : last + 1)];
}
