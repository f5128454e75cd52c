import { type Conversation, createConversation } from './conversation.ts';
import type { Entry } from './entry.ts';
import { emptyFacts, type Facts, noteRecord } from './facts.ts';
import type { LineItem } from './item.ts';
import { asObject, type JsonObject, parseJson } from './json.ts';
import { itemsOf } from './line-items.ts';
import { eachRecord, lineText } from './lines.ts';
import { outlineRecord } from './outline.ts';

export type LineVisitor = (record: JsonObject, items: LineItem[], entries: Entry[]) => void;

/** Outlines `bytes`, which start at the line at `offset` of their file, and adds what they say to `facts`. */
export function outlineBytes(bytes: Buffer, offset: number, facts: Facts, visit?: LineVisitor): Entry[] {
  const outline: Entry[] = [];
  facts.damagedLines += eachRecord(bytes, (record, start, length) => {
    const items = itemsOf(record);
    const entries = outlineRecord(record, items, offset + start, length);
    noteRecord(facts, record, items, entries.at(0));
    for (const entry of entries) outline.push(entry);
    visit?.(record, items, entries);
  });
  return outline;
}

export function recordAt(bytes: Buffer, start: number, length: number): JsonObject {
  return asObject(parseJson(lineText(bytes, start, start + length)));
}

/** Reads a whole transcript that is in memory, with no library. */
export function readTranscript(bytes: Buffer, isSubagent = false): { conversation: Conversation; facts: Facts } {
  const facts = emptyFacts();
  const outlines = [outlineBytes(bytes, 0, facts)];
  const record = (entry: Entry): JsonObject => recordAt(bytes, entry.offset, entry.length);
  return { conversation: createConversation({ outlines, record, isSubagent }), facts };
}
