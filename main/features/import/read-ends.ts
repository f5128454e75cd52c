import { readEnds } from '../../claude/file-ends.ts';
import { emptyFacts, type Facts } from '../../transcript/facts.ts';
import { NEWLINE } from '../../transcript/lines.ts';
import { outlineBytes } from '../../transcript/read-transcript.ts';

export const END_BYTES = 4096;

/** What the two ends of a transcript tell of it. Each end gets half of `room`. */
export function factsFromEnds(path: string, size: number, room: Buffer): Facts {
  const facts = emptyFacts();
  const [head, tail] = readEnds(path, size, room.length / 2, room);
  if (head) readHead(head, facts, tail !== undefined);
  const { firstPrompt } = facts;
  if (tail) outlineBytes(tail, 0, facts);
  return Object.assign(facts, { firstPrompt, damagedLines: 0 });
}

/** The titles and all else that a row shows are repeated near a file's end. */
function readHead(head: Buffer, facts: Facts, hasTail: boolean): void {
  for (let start = 0; start < head.length && !(hasTail && facts.firstPrompt !== null);) {
    const end = head.indexOf(NEWLINE, start) + 1 || head.length;
    outlineBytes(head.subarray(start, end), start, facts);
    start = end;
  }
}
