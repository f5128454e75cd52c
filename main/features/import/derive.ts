import { compress } from '../../library/compression.ts';
import type { FileRole } from '../../library/files.ts';
import { encodeFacts, type Piece } from '../../library/pieces.ts';
import { type Facts, preview, tokensOf } from '../../transcript/facts.ts';
import { hashId } from '../../transcript/hash-id.ts';
import { asObject } from '../../transcript/json.ts';
import { encodeOutline } from '../../transcript/outline-codec.ts';
import { outlineBytes } from '../../transcript/read-transcript.ts';
import { createChunkWriter, TextKind } from '../search/chunks.ts';
import { encodeTouches } from '../search/touches.ts';
import { encodeUsage, noteUsage, type UsageTable } from './usage.ts';

export function holdsRecords(role: FileRole): boolean {
  return role === 'transcript' || role === 'subagent';
}

/** Everything the index keeps of one block, from a single parse. Advances `facts` to the block's end. */
export function derivePiece(role: FileRole, bytes: Buffer, offset: number, facts: Facts): Piece {
  const text = createChunkWriter();
  const summaries: Piece['summaries'] = [];
  const place = { offset, size: bytes.length, summaries };
  if (!holdsRecords(role)) {
    if (role === 'spill')
      text.add(TextKind.tool, { text: bytes.toString(), offset, part: 0, id: 0, origin: 0, time: 0 });
    return { ...place, facts: null, lastTime: 0, outline: null, usage: null, touches: '', chunks: text.finish() };
  }

  const usage: UsageTable = new Map();
  const outline = outlineBytes(bytes, offset, facts, (record, items, entries) => {
    for (const entry of entries) {
      // Many lines have no item, and an index past the end makes V8 compile this function again and again.
      const item = items.at(entry.part);
      if (item) text.addItem(item, entry);
    }
    if (record.type === 'assistant') {
      const message = asObject(record.message);
      noteUsage(usage, hashId(message.id ?? record.uuid), tokensOf(message));
    } else if (record.type === 'summary' && typeof record.summary === 'string') {
      summaries.push({ leaf: hashId(record.leafUuid), text: preview(record.summary) });
    }
  });
  return {
    ...place,
    facts: encodeFacts(facts),
    lastTime: facts.lastTime,
    outline: compress(encodeOutline(outline)),
    usage: encodeUsage(usage),
    touches: encodeTouches(outline),
    chunks: text.finish(),
  };
}
