import { createJob } from '../../system/job.ts';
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

type LineTest = (entry: Entry) => boolean;

function createLineSet(): { add: (entry: Entry) => void; has: LineTest } {
  const marks = new Set<number>();
  return {
    add: (entry) => marksOf(entry).forEach((mark) => marks.add(mark)),
    has: (entry) => marksOf(entry).some((mark) => marks.has(mark)),
  };
}

/** Returns a test for whether an entry is also among these. */
export function amongLines(entries: Entry[]): LineTest {
  const { add, has } = createLineSet();
  for (const entry of entries) add(entry);
  return has;
}

/** The same, letting other calls in. */
export async function amongLinesSliced(entries: Entry[], job = createJob()): Promise<LineTest> {
  const { add, has } = createLineSet();
  for (const [index, entry] of entries.entries()) {
    add(entry);
    if (index % 1000 === 0) await job.advance();
  }
  return has;
}

/** The index just past the last entry of `history` that the other side also has. */
export function endOfShared(history: Entry[], isShared: LineTest): number {
  return history.findLastIndex((entry) => isShown(entry) && isShared(entry)) + 1;
}
