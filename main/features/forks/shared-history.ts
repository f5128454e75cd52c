import { isShown } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';

/**
 * What a copy can have in common with the line that it was made from: the uuid, a link to it, or, when a fork of a
 * fork has neither, the message or call together with its time. Equal words alone are never enough.
 */
function marksOf({ id, origin, group, ref, time, kind }: Entry): number[] {
  const content = ref || group;
  return [id, origin, content && time && -((content + time + kind.length) % 2 ** 52)].filter(Boolean);
}

export function isSameLine(a: Entry, b: Entry): boolean {
  return a.kind === b.kind && marksOf(a).some((mark) => marksOf(b).includes(mark));
}

/** Returns a test for whether an entry is also among these. */
export function amongLines(entries: Entry[]): (entry: Entry) => boolean {
  const marks = new Set<number>();
  for (const entry of entries) for (const mark of marksOf(entry)) marks.add(mark);
  return (entry) => marksOf(entry).some((mark) => marks.has(mark));
}

/** The index just past the last entry of `history` that the other side also has. */
export function endOfShared(history: Entry[], isShared: (entry: Entry) => boolean): number {
  return history.findLastIndex((entry) => isShown(entry) && isShared(entry)) + 1;
}
