import type { Hunk } from '../../../contract/views/conversation.ts';
import { normalise } from '../../transcript/sightings.ts';
import { counterpart, isCovered, newRange, oldRange, overlaps, type Range, rangeOf } from './align.ts';
import { diffLines, FOR_VERDICT, splitLines } from './line-diff.ts';
import type { View } from './picture.ts';

const asInPatch = (line: string): string => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));

/**
 * Re-read lines excuse an outdated view only while they stand, and an edit may take them away. So this writes them
 * into the outdated view, placed by the unchanged lines that the edit's patch shows around them.
 */
export function catchUp(outdated: View, rereads: View[], hunk: Hunk): View {
  const patched = oldRange(hunk);
  const touching = rereads.filter((view) => overlaps(rangeOf(view), patched));
  const reread = touching.map(rangeOf);
  const isAffected = outdated.shape === 'whole' || reread.some((range) => overlaps(range, rangeOf(outdated)));
  if (!isAffected || touching.every(({ text }) => outdated.text.includes(text))) return outdated;

  const believed = splitLines(outdated.text.replace(/([^\n])$/, '$1\n'));
  const withTabs = new Map(believed.map((line) => [asInPatch(line), line]));
  const first = Math.min(patched[0], ...reread.map(([from]) => from));
  const actual: string[] = [];
  for (const [index, line] of hunk.lines.filter((each) => /^[ -]/.test(each)).entries()) {
    const text = normalise(`${line.slice(1)}\n`);
    actual[patched[0] - first + index] = withTabs.get(text) ?? text;
  }
  for (const view of touching)
    for (const [index, line] of splitLines(view.text).entries()) actual[rangeOf(view)[0] - first + index] = line;

  const text = actual.join('');
  const stretch = counterpart({ text, start: first - rangeOf(outdated)[0] + 1 }, outdated.text);
  const seenAgain = reread.map(([from, to]): Range => [from - first + 1, to - first + 1]);
  for (const change of diffLines(stretch.text, text, FOR_VERDICT).toReversed()) {
    if (!isCovered(change, seenAgain, actual.length + 1)) continue;
    const [[oldFrom, oldTo], [from, to]] = [oldRange(change), newRange(change)];
    believed.splice(stretch.start + oldFrom - 2, oldTo - oldFrom, actual.slice(from - 1, to - 1).join(''));
  }
  return { ...outdated, text: believed.join('').slice(0, outdated.text.endsWith('\n') ? undefined : -1) };
}
