import { hash } from 'node:crypto';
import { entryKey } from '../../transcript/entry.ts';
import { normalise } from '../../transcript/sightings.ts';
import { countChanges } from '../../transcript/tools.ts';
import { newRange } from './align.ts';
import { lookAt } from './disk.ts';
import type { Picture } from './picture.ts';
import { pictureOf, type Seen } from './seen-files.ts';
import { judge, unknown, type Verdict } from './verdict.ts';

export interface Finding extends Pick<Verdict, 'state' | 'rows'> {
  detail: string | null;
  lineChanges: { added: number; removed: number } | null;
  /** Tells one change to the file from the next. */
  revision: string;
  /** Characters of it in the transcript. */
  weight: number;
}

export type FileChecker = (file: Seen, path: string) => Finding;

const REMEMBERED_FILES = 20_000;
const IMAGE_WEIGHT = 6000;
const NAMED_RANGES = 6;

/** Checks a file again only when it, or what the session saw of it, has changed. */
export function createFileChecker(): FileChecker {
  const findings = new Map<string, { signature: string; finding: Finding }>();
  return (file, path) => {
    const disk = lookAt(path);
    const ends = [file.sources[0], file.sources.at(-1)].map((source) => source && entryKey(source.entry));
    const key = `${ends.join()} ${file.sources.length} ${file.scope} ${path}`;
    const signature = disk.kind === 'file' ? disk.signature : disk.kind;
    const known = findings.get(key);
    if (known?.signature === signature) return known.finding;

    // Only the advice needs the weight of a file that is gone, and it looks only at the context.
    const picture = disk.kind === 'file' || file.scope === 'context' ? pictureOf(file.sources) : null;
    let verdict: Verdict = disk.kind === 'unreadable' ? unknown(disk.reason) : { state: 'deleted', hunks: [] };
    let revision = 'gone';
    try {
      const bytes = disk.kind === 'file' ? disk.read() : null;
      if (bytes && picture) verdict = judge(picture, bytes);
      if (bytes && verdict.state === 'changed')
        revision = hash('sha1', normalise(bytes.toString('latin1'))).slice(0, 7);
    } catch {
      verdict = unknown('It cannot be read.');
    }
    const { state, rows, hunks, reason } = verdict;
    const detail = reason ?? (picture?.form === 'notebook' ? null : describeRanges(verdict));
    const finding = {
      state,
      rows,
      detail,
      lineChanges: hunks.length === 0 ? null : countChanges(hunks),
      revision,
      weight: weightOf(picture),
    };
    if (findings.size >= REMEMBERED_FILES) findings.clear();
    findings.set(key, { signature, finding });
    return finding;
  };
}

function weightOf(picture: Picture | null): number {
  return picture?.image ? IMAGE_WEIGHT : (picture?.views ?? []).reduce((sum, view) => sum + view.text.length, 1);
}

function describeRanges({ hunks }: Verdict): string | null {
  // Text that Claude wrote and that is gone has no place in the file.
  const placed = hunks.filter(
    (hunk) => hunk.newStart > 1 || hunk.lines.some((line) => line.startsWith('+')) || hunks.length === 1,
  );
  const ranges = placed
    .map(newRange)
    .map(([from, to]) => (from === to ? [Math.max(1, from - 1), from] : [from, to - 1]))
    .toSorted(([a = 0], [b = 0]) => a - b);
  const shown = ranges.length > NAMED_RANGES ? [[ranges[0]?.[0], Math.max(...ranges.map(([, to = 0]) => to))]] : ranges;
  const parts = [...new Set(shown.map(([from, to]) => (from === to ? `${from}` : `${from}–${to}`)))];
  return parts.length === 0 ? null : `${/^\d+$/.test(parts.join()) ? 'line' : 'lines'} ${parts.join(', ')}`;
}
