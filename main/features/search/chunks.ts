import { compress, expandBriefly } from '../../library/compression.ts';
import type { Chunk } from '../../library/pieces.ts';
import { type Entry, Flag } from '../../transcript/entry.ts';
import type { LineItem } from '../../transcript/item.ts';
import { NEWLINE } from '../../transcript/lines.ts';
import { inputText } from '../../transcript/plain-items.ts';
import { buildFilter } from './gram-filter.ts';

/** Each kind of text has its own chunks, so that ranking and `in:` skip the others unread. */
export const TextKind = { prompt: 0, reply: 1, tool: 2 } as const;

export interface Message extends Pick<Entry, 'offset' | 'part' | 'id' | 'origin' | 'time'> {
  text: string;
}

const CHUNK_CHARACTERS = 45_000;
const COLUMNS = 6;
const scratch = Buffer.allocUnsafeSlow(1 << 19);

export interface ChunkWriter {
  add(kind: number, message: Message): void;
  addItem(item: LineItem, entry: Entry): void;
  finish(): Chunk[];
}

export function createChunkWriter(): ChunkWriter {
  const chunks: Chunk[] = [];
  const pending = Object.values(TextKind).map((kind) => ({ kind, length: 0, messages: new Array<Message>() }));

  function flush(batch: (typeof pending)[number]): void {
    if (batch.messages.length > 0) chunks.push(encodeChunk(batch.kind, batch.messages));
    batch.messages = [];
    batch.length = 0;
  }

  function add(kind: number, message: Message): void {
    const batch = pending[kind];
    if (batch === undefined || message.text === '') return;
    batch.messages.push(message);
    batch.length += message.text.length;
    if (batch.length >= CHUNK_CHARACTERS) flush(batch);
  }

  return {
    add,
    addItem(item, { kind, flags, offset, part, id, origin, time }) {
      // A queued text comes again as a prompt, unless it is removed from the queue.
      if (item.kind === 'injected' || kind === 'enqueue' || kind === 'dequeue' || kind === 'queue-clear') return;
      const text = item.kind === 'tool_use' ? inputText(item.input) : item.text;
      add(textKind(item, flags), { text, offset, part, id, origin, time });
    },
    finish() {
      for (const batch of pending) flush(batch);
      return chunks;
    },
  };
}

function textKind(item: LineItem, flags: number): number {
  // A subagent's prompt is written by Claude, as the input of a tool.
  if (item.kind === 'prompt') return flags & Flag.sidechain ? TextKind.tool : TextKind.prompt;
  const isProse = item.kind === 'reply' || item.kind === 'thinking' || item.kind === 'compaction';
  return isProse ? TextKind.reply : TextKind.tool;
}

/** A count, a row of doubles for each message, then their texts. */
function encodeChunk(kind: number, messages: Message[]): Chunk {
  const table = [messages.length];
  for (const { offset, part, id, origin, time, text } of messages)
    table.push(offset, part, origin, time, text.length, id);
  const texts = messages.map((message) => message.text);
  const mostBytes = texts.reduce((sum, text) => sum + 3 * text.length + 1, 8 * table.length);
  const bytes = mostBytes <= scratch.length ? scratch : Buffer.allocUnsafeSlow(mostBytes);
  new Float64Array(bytes.buffer, 0, table.length).set(table);
  let end = 8 * table.length;
  for (const text of texts) end = bytes.writeUInt8(NEWLINE, end + bytes.write(text, end));
  const data = compress(bytes.subarray(0, end));
  return { kind, data, filter: buildFilter(bytes.subarray(8 * table.length, end)) };
}

/** The chunk's messages, if `admits` accepts their text as a whole. */
export function decodeChunk(data: Uint8Array, admits: (text: string) => boolean): Message[] {
  const bytes = expandBriefly(data);
  const end = 8 * (1 + bytes.readDoubleLE(0) * COLUMNS);
  const text = bytes.toString('utf8', end);
  const messages: Message[] = [];
  if (!admits(text)) return messages;
  for (let at = 8, start = 0; at < end; at += 8 * COLUMNS) {
    const length = bytes.readDoubleLE(at + 32);
    messages.push({
      offset: bytes.readDoubleLE(at),
      part: bytes.readDoubleLE(at + 8),
      id: bytes.readDoubleLE(at + 40),
      origin: bytes.readDoubleLE(at + 16),
      time: bytes.readDoubleLE(at + 24),
      text: text.slice(start, start + length),
    });
    start += length + 1;
  }
  return messages;
}
