import type { Spot } from '../../../contract/operations/search.ts';
import { baseName } from '../../../contract/paths.ts';
import { getFile } from '../../library/files.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import { type Entry, entryKey } from '../../transcript/entry.ts';
import { asString } from '../../transcript/json.ts';
import { findSubagent, startsSubagent } from '../reader/find-subagent.ts';
import { loadOutlineAround } from '../reader/load-outline.ts';
import { foldKey } from '../reader/thread.ts';
import type { Services } from '../services.ts';
import { createMatcher } from './matcher.ts';
import type { Sieve } from './sieve.ts';

const MAX_NESTING = 4;

/** The rows that lead to a hit: a subagent's call or a rewound branch, and then the message's own. */
export async function findTrail(services: Services, session: number, hit: Spot, sieve: Sieve): Promise<string[]> {
  const spot = (await resultThatSpilled(services, session, hit, sieve)) ?? hit;
  const isHit = ({ file, offset, part }: Entry): boolean =>
    offset === spot.offset && file === spot.file && part === spot.part;

  function look(conversation: Conversation, depth: number): string[] | null {
    const keysOf = (entry: Entry): string[] => {
      const fold = conversation.rewound.find(({ entries }) => entries.includes(entry))?.entries[0];
      const row = entry.kind === 'tool_result' ? (conversation.partner(entry) ?? entry) : entry;
      return [...(fold ? [foldKey(fold)] : []), entryKey(row)];
    };
    const entry = conversation.history.find(isHit) ?? conversation.entries.find(isHit);
    if (entry) return keysOf(entry);
    for (const call of depth < MAX_NESTING ? conversation.entries.filter(startsSubagent) : []) {
      const subagent = findSubagent(services, session, conversation, call);
      const inner = subagent && look(subagent, depth + 1);
      if (inner) return [...keysOf(call), ...inner];
    }
    return null;
  }

  // No row leads to a subagent whose call is missing.
  return look(await services.conversations.load(session), 0) ?? [];
}

/** Reads only the block that the hit is in. */
export async function findUuid(services: Services, session: number, hit: Spot, sieve: Sieve): Promise<string | null> {
  const { file, offset } = (await resultThatSpilled(services, session, hit, sieve)) ?? hit;
  const entry = loadOutlineAround(services.library, file, offset).find((each) => each.offset === offset);
  return entry ? asString(services.conversations.record(entry).uuid) : null;
}

async function resultThatSpilled(
  { library }: Services,
  session: number,
  hit: Spot,
  sieve: Sieve,
): Promise<Spot | null> {
  const file = getFile(library, hit.file);
  if (file?.role !== 'spill') return null;
  const terms = [baseName(file.path)];
  const matcher = createMatcher(library, { terms, after: -Infinity, before: Infinity });
  const chunks = (await sieve.sift(terms)).filter((each) => each.session === session && each.file !== file.id);
  for (const chunk of chunks.toSorted((a, b) => a.id - b.id)) {
    const message = matcher.messagesIn(chunk).at(-1);
    if (message) return { file: chunk.file, offset: message.offset, part: message.part };
  }
  return null;
}
