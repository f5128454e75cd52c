import type { Hunk } from '../../../contract/views/conversation.ts';
import type { FileState } from '../../../contract/views/staleness.ts';
import { inForm, normalise, notebookText } from '../../transcript/sightings.ts';
import { counterpart, isCovered, occurrences, type Range } from './align.ts';
import { diffLines, type DiffOptions, FOR_VERDICT, lineCount, splitLines } from './line-diff.ts';
import type { Picture } from './picture.ts';
import { fateOf } from './twins.ts';

export interface Verdict {
  state: FileState;
  /** Why it is unknown. */
  reason?: string;
  /** From what Claude saw to what is there, numbered as in the file. */
  hunks: Hunk[];
  /** The rows whose content is outdated; all of the file's if this is absent. */
  rows?: string[];
}

const UNCHANGED: Verdict = { state: 'unchanged', hunks: [] };

export const unknown = (reason: string): Verdict => ({ state: 'unknown', reason, hunks: [] });

export function judge(picture: Picture, bytes: Buffer, options = FOR_VERDICT): Verdict {
  if (picture.image) return judgeImage(picture.image, bytes);
  if (picture.views.length === 0 && picture.content === null && picture.totalLines === null)
    return unknown('The transcript does not hold its content.');
  // The CLI decodes UTF-16 from 2.1 on. Before that it showed Claude the bytes as UTF-8, which leaves NULs.
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe && !picture.views.some(({ text }) => text.includes('\0'));
  return judgeText(picture, normalise(bytes.toString(isUtf16 ? 'utf16le' : 'utf8')), options);
}

function judgeImage({ base64, size }: NonNullable<Picture['image']>, bytes: Buffer): Verdict {
  const seen = Buffer.from(base64, 'base64');
  if (seen.equals(bytes)) return UNCHANGED;
  if (size === null) return unknown('Claude may have seen a resized copy.');
  return size === bytes.length && size !== seen.length ? UNCHANGED : { state: 'changed', hunks: [] };
}

function judgeText({ views, form, content, totalLines }: Picture, disk: string, options: DiffOptions): Verdict {
  const padded = `\n${disk}\n`;
  const growth = totalLines === null ? null : lineCount(disk) - totalLines;
  /** What Claude has seen since the view being judged, and which still holds. */
  const current: Range[] = [];
  const verdict: Required<Pick<Verdict, 'hunks' | 'rows'>> = { hunks: [], rows: [] };
  let moved = false;
  let ambiguous = false;
  for (const view of views.toReversed()) {
    const found = view.shape === 'whole' ? [] : occurrences(padded, view);
    const inPlace = view.start === null || found.includes(view.start);
    const fate = found.length === 0 || inPlace ? null : fateOf(view, { disk, found, content, growth });
    if (found.length > 0 && !Array.isArray(fate)) {
      const at =
        found.find((line) => line === view.start) ?? found.find((line) => line === (view.start ?? 0) + (growth ?? 0));
      moved ||= !inPlace;
      ambiguous ||= fate === 'unsettled';
      const start = at ?? found[0] ?? 1;
      if (view.shape === 'lines') current.push([start, start + splitLines(view.text).length]);
      continue;
    }
    const now =
      view.shape === 'whole'
        ? { text: inForm(form, form === 'notebook' ? notebookText(disk) : disk), start: 1 }
        : Array.isArray(fate)
          ? linesIn(disk, fate)
          : counterpart(view, disk);
    const seen = view.shape === 'whole' ? inForm(form, view.text) : view.text.replace(/\n?$/, '\n');
    const diff = (chosen: DiffOptions): Hunk[] =>
      diffLines(seen, now.text, chosen).map((hunk) => ({
        ...hunk,
        oldStart: hunk.oldStart + (view.start ?? now.start) - 1,
        newStart: hunk.newStart + now.start - 1,
      }));
    const hunks = seen === now.text ? [] : diff(FOR_VERDICT);
    const uncovered = hunks.filter((hunk) => !isCovered(hunk, current, lineCount(disk)));
    // Lines that went after the last read, right beside it, join a hunk that it seems to cover.
    const hidesDeletion = uncovered.length === 0 && view.shape === 'whole' && (growth ?? 0) < 0;
    const unseen = hidesDeletion ? hunks : uncovered;
    if (unseen.length === 0) continue;
    verdict.hunks.unshift(...(options === FOR_VERDICT ? unseen : diff(options)));
    verdict.rows.push(...view.rows);
  }

  if (verdict.hunks.length > 0) return { state: 'changed', ...verdict };
  if (views.some(({ shape }) => shape === 'whole')) return UNCHANGED;
  if (ambiguous) return unknown('The lines that Claude saw are not where they were, and similar ones occur elsewhere.');
  const differs = content === null ? moved || (growth ?? 0) !== 0 : content !== disk;
  return differs
    ? { state: 'changed-elsewhere', hunks: content === null ? [] : diffLines(content, disk, options), rows: [] }
    : UNCHANGED;
}

function linesIn(disk: string, [from, to]: Range): { text: string; start: number } {
  return {
    text: splitLines(disk)
      .slice(from - 1, to - 1)
      .join(''),
    start: from,
  };
}
