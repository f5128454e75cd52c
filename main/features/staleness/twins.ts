import { occurrences, oldRange, overlaps, type Range, rangeOf } from './align.ts';
import { diffLines, FOR_DISPLAY, splitLines } from './line-diff.ts';
import type { View } from './picture.ts';

/** The lines that stand in a view's place, if it changed there. */
type Fate = 'moved' | 'unsettled' | Range;

interface Evidence {
  disk: string;
  /** The lines at which the view's text is now. */
  found: number[];
  content: string | null;
  growth: number | null;
}

/** Text that has left its place and occurs elsewhere has either moved, or changed and left a twin behind. */
export function fateOf(view: View, evidence: Evidence): Fate {
  return byEarlierContent(view, evidence) ?? byNeighbours(view, evidence) ?? byLineCount(view, evidence);
}

function byEarlierContent(view: View, { disk, found, content }: Evidence): Fate | null {
  const [from, to] = rangeOf(view);
  const earlier = content === null ? [] : occurrences(`\n${content}\n`, view, Infinity);
  if (content === null || !earlier.includes(from)) return null;
  if (found.length >= earlier.length) return 'moved';
  const place: Range = [from, to];
  let isTouched = false;
  for (const hunk of diffLines(content, disk, { ...FOR_DISPLAY, context: 0 })) {
    const [first, end] = oldRange(hunk);
    const growth = hunk.lines.filter((line) => line.startsWith('+')).length - (end - first);
    if (end <= from) place[0] += growth;
    if (first < to) place[1] += growth;
    isTouched ||= overlaps([first, end], [from, to]);
  }
  return isTouched ? [place[0], Math.max(...place)] : 'moved';
}

function byNeighbours({ neighbours }: View, { disk, found }: Evidence): Fate | null {
  if (!neighbours) return null;
  const lines = splitLines(disk).map((line) => line.trim());
  const startsOf = (run: string[]): number[] =>
    lines.flatMap((_, at) => (run.every((line, index) => lines[at + index] === line) ? at + 1 : []));
  const { above, below } = neighbours;
  const starts = above.length === 0 ? [1] : startsOf(above).map((line) => line + above.length);
  const ends = below.length === 0 ? [lines.length + 1] : startsOf(below);
  const from = starts.length === 1 ? starts[0] : starts.findLast((line) => ends.length === 1 && line <= (ends[0] ?? 0));
  const to = from === undefined ? undefined : ends.find((line) => line >= from);
  if (from === undefined || to === undefined) return null;
  return found.some((line) => from <= line && line < to) ? 'moved' : [from, to];
}

/** Weighs a move against one change, inside the view, that would account for the file's new length. */
function byLineCount(view: View, { disk, found, growth }: Evidence): Fate {
  const [from, to] = rangeOf(view);
  if (growth !== null && found.includes(from + growth)) return 'moved';
  const place: Range = [from, Math.max(from, to + (growth ?? 0))];
  const isTaken = found.some((line) => overlaps([line, line + to - from], place));
  const worded = (lines: string[]): string[] => lines.filter((line) => /[\p{L}\d]/u.test(line));
  const seen = new Set(worded(splitLines(view.text)));
  const there = new Set(isTaken ? [] : worded(splitLines(disk).slice(place[0] - 1, place[1] - 1)));
  const shared = seen.intersection(there).size;
  if (shared > 0 && 2 * shared >= Math.max(seen.size, there.size)) return place;
  const mayBeReplaced = !isTaken && growth !== null && from - to <= growth && growth <= 0;
  return found.length > 1 || shared > 0 || mayBeReplaced ? 'unsettled' : 'moved';
}
