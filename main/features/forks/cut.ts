import { RepriseError } from '../../../contract/errors.ts';
import { type Conversation, isShown } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import { hashId } from '../../transcript/hash-id.ts';

/** The uuid of the last message to keep, or of the first to leave out. With neither, the cut is at the end. */
export interface CutRequest {
  at?: string;
  before?: string;
}

/** The last line of a branch. It moves forward as far as it must for every call kept to have its result. */
export function findCut(conversation: Conversation, request: CutRequest): Entry {
  const position = new Map(conversation.entries.map((entry, index) => [entry, index]));
  const latest = (entries: Entry[]): Entry | undefined =>
    entries.toSorted((a, b) => (position.get(a) ?? -1) - (position.get(b) ?? -1)).at(-1);
  let cut =
    request.at === undefined && request.before === undefined
      ? latest(conversation.context)
      : requested(conversation, request);
  const path = cut ? conversation.contextAt(cut) : [];
  if (cut === undefined || !path.some(isShown))
    throw new RepriseError('nothing-to-branch', 'There is nothing before that point to branch from.');
  for (;;) {
    const end = position.get(cut) ?? 0;
    const calls = path.filter((entry) => entry.kind === 'tool_use' && (position.get(entry) ?? 0) <= end);
    const next: Entry = latest([cut, ...calls.flatMap((call) => conversation.partner(call) ?? [])]) ?? cut;
    if (next === cut) return cut;
    cut = next;
  }
}

function requested({ entries }: Conversation, { at, before }: CutRequest): Entry | undefined {
  const id = hashId(at ?? before);
  const index = entries.findLastIndex((entry) => entry.id === id);
  const entry = entries[index];
  if (entry === undefined || id === 0)
    throw new RepriseError('not-found', `This session has no message with the uuid ${at ?? before}.`);
  return at === undefined ? entries.slice(0, index).findLast((other) => other.id === entry.parent) : entry;
}
