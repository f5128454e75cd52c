import type { Entry, EntryKind } from './entry.ts';

// An outline is a table of doubles and a list of the strings it refers to, so that loading one parses no JSON.
// Columns that mostly follow from the entry before hold the difference, which compresses to nearly nothing.
const COLUMNS = 10;
const SLOT = 2 ** 24;
const SEPARATOR = '\0';
const START = { offset: 0, length: 0, id: 0, time: 0 };

const KINDS: EntryKind[] = [
  'link',
  'prompt',
  'reply',
  'thinking',
  'tool_use',
  'tool_result',
  'command',
  'compaction',
  'notice',
  'injected',
  'boundary',
  'attachment',
  'passage',
  'preserved',
  'leaf-mark',
  'enqueue',
  'dequeue',
  'queue-remove',
  'queue-clear',
];

const KIND_CODES = new Map(KINDS.map((kind, code) => [kind, code]));

export function encodeOutline(entries: Entry[]): Buffer {
  const strings = new Map([['', 0]]);
  const intern = (text: string): number => (text === '' ? 0 : strings.getOrInsert(text, strings.size));
  const table = new Float64Array(1 + entries.length * COLUMNS);
  let at = 0;
  table[at++] = entries.length;
  let before = START;
  for (const entry of entries) {
    table[at++] = entry.part * SLOT + ((entry.flags << 8) | (KIND_CODES.get(entry.kind) ?? 0));
    table[at++] = entry.offset - before.offset - before.length;
    table[at++] = entry.length;
    table[at++] = entry.id;
    table[at++] = entry.parent - before.id;
    table[at++] = entry.origin - entry.id;
    table[at++] = entry.group;
    table[at++] = entry.ref;
    table[at++] = entry.time - before.time;
    table[at++] = intern(entry.path) * SLOT + intern(entry.label);
    before = entry;
  }
  const names = Array.from(strings.keys(), (text) => text.replaceAll(SEPARATOR, '\ufffd')).join(SEPARATOR);
  return Buffer.concat([Buffer.from(table.buffer), Buffer.from(names)]);
}

export function decodeOutline(bytes: Buffer, file: number): Entry[] {
  const cell = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = 8 * (1 + cell.getFloat64(0, true) * COLUMNS);
  const strings = bytes.toString('utf8', end).split(SEPARATOR);
  const entries: Entry[] = [];
  for (let at = 8; at < end; at += 8 * COLUMNS) {
    const head = cell.getFloat64(at, true);
    const names = cell.getFloat64(at + 72, true);
    const before = entries.at(-1) ?? START;
    const id = cell.getFloat64(at + 24, true);
    entries.push({
      kind: KINDS[head & 0xff] ?? 'link',
      flags: (head >>> 8) & 0xffff,
      file,
      offset: cell.getFloat64(at + 8, true) + before.offset + before.length,
      length: cell.getFloat64(at + 16, true) | 0,
      part: (head / SLOT) | 0,
      id,
      parent: cell.getFloat64(at + 32, true) + before.id,
      origin: cell.getFloat64(at + 40, true) + id,
      group: cell.getFloat64(at + 48, true),
      ref: cell.getFloat64(at + 56, true),
      time: cell.getFloat64(at + 64, true) + before.time,
      label: strings[names & (SLOT - 1)] ?? '',
      path: strings[(names / SLOT) | 0] ?? '',
    });
  }
  return entries;
}
