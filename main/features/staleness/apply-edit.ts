import type { Hunk } from '../../../contract/views/conversation.ts';
import { normalise, type Replacement, type Sighting } from '../../transcript/sightings.ts';
import { catchUp } from './catch-up.ts';
import type { Picture, View } from './picture.ts';

type Edit = Extract<Sighting, { kind: 'edit' }>;

const newlinesIn = (text: string): number => text.split('\n').length - 1;
const replace = (text: string, { oldString, newString, all }: Replacement): string =>
  all ? text.replaceAll(oldString, () => newString) : text.replace(oldString, () => newString);

/** Claude's own edit changes the file and its picture of the file alike. */
export function applyEdit(picture: Picture, { replacements, before, patch }: Edit, row: string): Picture {
  let { views, totalLines, form } = picture;
  let content = before ?? picture.content;
  const written: string[] = [];
  if (patch) views = caughtUp(picture, { replacements, before }, patch);
  for (const asked of replacements) {
    if (asked.oldString === '') {
      views = [{ shape: 'whole', text: (content = asked.newString), start: 1, rows: [row] }];
      form = 'exact';
      continue;
    }
    const replacement = asApplied(asked, content ?? views.find(({ text }) => text.includes(asked.oldString))?.text);
    const wasSeen = views.some(({ text }) => text.includes(replacement.oldString));
    views = views.flatMap((view) => editView(view, replacement, replacements.length === 1 ? patch : null, row));
    const times = replacement.all ? (content === null ? null : content.split(replacement.oldString).length - 1) : 1;
    const growth = newlinesIn(replacement.newString) - newlinesIn(replacement.oldString);
    totalLines = totalLines === null || (times === null && growth !== 0) ? null : totalLines + (times ?? 0) * growth;
    content = content?.includes(replacement.oldString) ? replace(content, replacement) : null;
    if (!wasSeen || (replacement.all && !views.some(({ shape }) => shape === 'whole')))
      written.push(replacement.newString);
  }
  if (patch && picture.totalLines !== null) totalLines = shifted(patch, Infinity, picture.totalLines);
  views = views.map((view) =>
    view.shape === 'whole'
      ? view
      : { ...view, start: patch && view.start !== null ? shifted(patch, view.start, view.start) : null },
  );
  return {
    ...picture,
    form,
    content,
    totalLines,
    views: [...views, ...(written.length > 0 ? writtenViews(written, content, patch, row) : [])],
  };
}

/** Brings up to date each view that leans on re-read lines which the edit is about to disturb. */
function caughtUp(
  { views, totalLines }: Picture,
  { replacements, before }: Pick<Edit, 'replacements' | 'before'>,
  patch: Hunk[],
): View[] {
  const holdsAll = ({ text }: View): boolean => replacements.every(({ oldString }) => text.includes(oldString));
  const keepsLines = replacements.every(
    ({ oldString, newString }) => newString !== '' && newlinesIn(newString) >= newlinesIn(oldString),
  );
  return views.map((view, index) => {
    const rereads = views.slice(index + 1).filter(({ shape }) => shape === 'lines');
    const isUndisturbed = rereads.every(holdsAll) && (keepsLines || holdsAll(view));
    if (view.shape === 'fragment' || isUndisturbed) return view;
    return catchUp(view, rereads, { text: before, patch, totalLines });
  });
}

/** Deleting a line's text makes the CLI delete its newline too. */
function asApplied(asked: Replacement, text: string | undefined): Replacement {
  const takesNewline =
    asked.newString === '' && !asked.oldString.endsWith('\n') && text?.includes(`${asked.oldString}\n`);
  return takesNewline ? { ...asked, oldString: `${asked.oldString}\n` } : asked;
}

function editView(view: View, replacement: Replacement, patch: Hunk[] | null, row: string): View[] {
  const { oldString, all } = replacement;
  const holdsIt = view.text.includes(oldString);
  const edited = holdsIt ? { ...view, text: replace(view.text, replacement), rows: [...view.rows, row] } : view;
  if (view.shape === 'whole') return [edited];
  if ((holdsIt && !all) || !mayReach(patch, view)) return asWholeLines(edited);
  if (!holdsIt && oldString.includes(view.text.trimEnd())) return [];

  // The old text may run over either end of the view, and what it covers there is gone.
  const head = overlap(oldString, view.text);
  const tail = overlap(view.text, oldString);
  if (head + tail === 0) return asWholeLines(edited);
  const text = edited.text.slice(head, edited.text.length - tail);
  return text.trim() === '' ? [] : [{ ...edited, shape: 'fragment', text, start: null }];
}

function asWholeLines(view: View): View[] {
  if (view.text === '') return [];
  return [view.shape === 'lines' && !view.text.endsWith('\n') ? { ...view, shape: 'fragment' } : view];
}

function mayReach(patch: Hunk[] | null, { start, text, neighbours }: View): boolean {
  // A line known only from a patch may have shifted since, unseen.
  if (patch === null || start === null || neighbours) return true;
  return patch.some(
    ({ oldStart, lines }) =>
      oldStart <= start + newlinesIn(text) && start < oldStart + lines.filter((line) => !line.startsWith('+')).length,
  );
}

/** The length of the longest end of `left` that starts `right` and is all of neither. */
function overlap(left: string, right: string): number {
  for (let at = Math.max(1, left.length - right.length + 1); at < left.length; at++) {
    if (left[at] === right[0] && right.startsWith(left.slice(at))) return left.length - at;
  }
  return 0;
}

/** `number` plus the lines that the patch adds, less those that it removes, above the old line `limit`. */
function shifted(patch: Hunk[], limit: number, number: number): number {
  let result = number;
  for (const { oldStart, lines } of patch) {
    let line = oldStart;
    let followsRemoval = false;
    for (const text of lines) {
      if (text.startsWith('+')) result += line < limit || (line === limit && followsRemoval) ? 1 : 0;
      else if (text.startsWith('-') && line++ < limit) result--;
      else if (text.startsWith(' ')) line++;
      if (!text.startsWith('+')) followsRemoval = text.startsWith('-');
    }
  }
  return result;
}

/** What Claude wrote where it had seen nothing: the lines that the patch added, or failing that the bare text. */
function writtenViews(written: string[], content: string | null, patch: Hunk[] | null, row: string): View[] {
  const fragment = (text: string): View => ({ shape: 'fragment', text, start: null, rows: [row] });
  const fileLines = content?.split('\n');
  const added: View[] = [];
  for (const { newStart, lines } of patch ?? []) {
    const trimmed = (from: number, to?: number): string[] =>
      lines.slice(from, to).flatMap((line) => (line.startsWith(' ') ? line.trim() : []));
    const isChange = (line: string): boolean => /^[-+]/.test(line);
    const neighbours = { above: trimmed(0, lines.findIndex(isChange)), below: trimmed(lines.findLastIndex(isChange)) };
    for (const [index, line] of lines.filter((text) => /^[ +]/.test(text)).entries()) {
      if (!line.startsWith('+') || line.trim() === '+') continue;
      const exact = fileLines?.[newStart + index - 1];
      // The patch shows leading tabs as spaces.
      added.push(
        exact === undefined
          ? { ...fragment(normalise(`${line.slice(1).trimStart()}\n`)), start: newStart + index, neighbours }
          : { shape: 'lines', text: `${exact}\n`, start: newStart + index, rows: [row] },
      );
    }
  }
  return [...written.filter((text) => text.trim() !== '').map(fragment), ...added];
}
