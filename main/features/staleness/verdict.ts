import type { Hunk } from '../../../contract/views/conversation.ts';
import type { FileState } from '../../../contract/views/staleness.ts';
import { inForm, normalise, notebookText } from '../../transcript/sightings.ts';
import { diffLines, type DiffOptions, splitLines } from './line-diff.ts';
import { lineCount, type Picture, type View } from './picture.ts';

export interface Verdict {
  state: FileState;
  /** Why it is unknown. */
  reason?: string;
  /** From what Claude saw to what is there, numbered as in the file. */
  hunks: Hunk[];
  /** The rows whose content is outdated; all of the file's if this is absent. */
  rows?: string[];
}

/** Line numbers, from the first to one past the last. */
type Range = [from: number, to: number];

const FOR_VERDICT: DiffOptions = { context: 0, maxEdits: 200 };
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
    if (found.length > 0) {
      const inPlace = view.start === null || found.includes(view.start);
      const at =
        found.find((line) => line === view.start) ?? found.find((line) => line === (view.start ?? 0) + (growth ?? 0));
      moved ||= !inPlace;
      ambiguous ||= !inPlace && at === undefined && found.length > 1;
      const start = at ?? found[0] ?? 1;
      if (view.shape === 'lines') current.push([start, start + splitLines(view.text).length]);
      continue;
    }
    const now =
      view.shape === 'whole'
        ? { text: inForm(form, form === 'notebook' ? notebookText(disk) : disk), start: 1 }
        : counterpart(view, disk);
    const seen = view.shape === 'whole' ? inForm(form, view.text) : view.text.replace(/\n?$/, '\n');
    const diff = (chosen: DiffOptions): Hunk[] =>
      diffLines(seen, now.text, chosen).map((hunk) => ({
        ...hunk,
        oldStart: hunk.oldStart + (view.start ?? now.start) - 1,
        newStart: hunk.newStart + now.start - 1,
      }));
    const unseen =
      seen === now.text ? [] : diff(FOR_VERDICT).filter((hunk) => !isCovered(hunk, current, lineCount(disk)));
    if (unseen.length === 0) continue;
    verdict.hunks.unshift(...(options === FOR_VERDICT ? unseen : diff(options)));
    verdict.rows.push(...view.rows);
  }

  if (verdict.hunks.length > 0) return { state: 'changed', ...verdict };
  if (views.some(({ shape }) => shape === 'whole')) return UNCHANGED;
  if (ambiguous)
    return unknown('The lines that Claude read are not where they were, and similar ones occur elsewhere.');
  const differs = content === null ? moved || (growth ?? 0) !== 0 : content !== disk;
  return differs
    ? { state: 'changed-elsewhere', hunks: content === null ? [] : diffLines(content, disk, options), rows: [] }
    : UNCHANGED;
}

/** The line numbers at which a view's text occurs. */
function occurrences(padded: string, { shape, text }: View): number[] {
  const needle = shape === 'lines' ? `\n${text}` : text;
  const lines: number[] = [];
  for (let at = padded.indexOf(needle), counted = 0, line = 1; at !== -1; at = padded.indexOf(needle, at + 1)) {
    lines.push((line += lineCount(padded.slice(counted, at)) - 1));
    counted = at;
    if (shape === 'fragment') break;
  }
  return lines;
}

/** The stretch of the file that a part of it has become, going by the lines that they share. */
function counterpart({ text, start }: View, disk: string): { text: string; start: number } {
  const lines = splitLines(disk.replace(/([^\n])$/, '$1\n'));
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

function isCovered(hunk: Hunk, ranges: Range[], totalLines: number): boolean {
  const [from, to] = newRange(hunk);
  // A deletion shows only from the lines on both sides of it.
  const [first, last] = from === to ? [Math.max(1, from - 1), Math.min(from, totalLines - 1)] : [from, to - 1];
  for (let line = first; line <= last; line++)
    if (!ranges.some(([low, high]) => low <= line && line < high)) return false;
  return ranges.length > 0;
}
