import { type Entry, type EntryKind, Flag } from './entry.ts';
import { hashId } from './hash-id.ts';
import type { LineItem } from './item.ts';
import { asArray, asObject, asString, type JsonObject } from './json.ts';
import { CHANGED_FILES_TAG } from './user-items.ts';

const QUEUE_KINDS = new Map<unknown, EntryKind>([
  ['enqueue', 'enqueue'],
  ['dequeue', 'dequeue'],
  ['remove', 'queue-remove'],
  ['popAll', 'queue-clear'],
]);

export function timeOf(record: JsonObject): number {
  return (typeof record.timestamp === 'string' && Date.parse(record.timestamp)) || 0;
}

/** The entries of the record at `offset`. Lines that play no part in the conversation have none. */
export function outlineRecord(record: JsonObject, items: LineItem[], offset: number, length: number): Entry[] {
  const id = hashId(record.uuid);
  const line: Entry = {
    kind: 'link',
    flags: (record.isSidechain === true ? Flag.sidechain : 0) | (record.type === 'assistant' ? Flag.assistant : 0),
    file: 0,
    offset,
    length,
    part: 0,
    id,
    parent: hashId(record.parentUuid),
    origin: hashId(asObject(record.forkedFrom).messageUuid) || id,
    group: record.type === 'assistant' ? hashId(asObject(record.message).id) : 0,
    ref: 0,
    time: timeOf(record),
    label: '',
    path: '',
  };
  switch (record.type) {
    case 'user':
    case 'assistant':
    case 'system':
    case 'attachment':
      if (items.length === 0) return silentEntries(record, line);
      return items.map((item, part) => describeItem(items.length === 1 ? line : { ...line, part }, item));
    case 'last-prompt': {
      const flags = record.explicit === true ? Flag.explicit : 0;
      return [{ ...line, kind: 'leaf-mark', parent: hashId(record.leafUuid), flags }];
    }
    case 'queue-operation': {
      const kind = QUEUE_KINDS.get(record.operation);
      const [queued] = items;
      if (kind === undefined) return [];
      const flags = queued?.kind === 'prompt' ? Flag.typed : 0;
      return [{ ...line, kind, flags, group: queued && 'text' in queued ? hashId(queued.text) : 0 }];
    }
    default:
      line.kind = 'passage';
      return id !== 0 && 'parentUuid' in record ? [line] : [];
  }
}

function describeItem(entry: Entry, item: LineItem): Entry {
  entry.kind = item.kind;
  if (item.kind === 'prompt') {
    entry.group = hashId(item.text);
    if (item.changedFiles !== null) entry.label = CHANGED_FILES_TAG;
    if (item.midTurn) entry.flags |= Flag.midTurn;
  } else if (item.kind === 'tool_use') {
    entry.ref = hashId(item.toolUseId);
    entry.label = item.name;
    entry.path =
      asString(item.input.file_path) ?? asString(item.input.notebook_path) ?? printedFile(item.name, item.input);
  } else if (item.kind === 'tool_result') {
    entry.ref = hashId(item.toolUseId);
    if (item.isError) entry.flags |= Flag.error;
  } else if (item.kind === 'notice') {
    if (!item.resent) entry.flags |= Flag.unsent;
  } else if ((item.kind === 'thinking' || item.kind === 'reply') && item.text.trim() === '') {
    // Thinking is often stored as a bare signature.
    entry.kind = 'link';
  }
  return entry;
}

/** The file of a plain `cat FILE`, which shows Claude as much as a Read. */
function printedFile(tool: string, { command }: JsonObject): string {
  const match =
    tool === 'Bash' &&
    /^\s*cat\s+(?:'([^']+)'|"([^"$`\\]+)"|(?!-)([^\s'"$`\\|&;<>()*?[\]{}~#]+))\s*$/.exec(asString(command) ?? '');
  return match ? (match[1] ?? match[2] ?? match[3] ?? '') : '';
}

function silentEntries(record: JsonObject, line: Entry): Entry[] {
  if (record.type === 'attachment') {
    const attachment = asObject(record.attachment);
    line.kind = 'attachment';
    line.label = asString(attachment.type) ?? '';
    line.path = asString(attachment.filename) ?? asString(attachment.path) ?? '';
  }
  if (record.subtype !== 'compact_boundary') return [line];

  const { anchorUuid, uuids } = asObject(asObject(record.compactMetadata).preservedMessages);
  const anchor = hashId(anchorUuid);
  return [
    { ...line, kind: 'boundary', ref: hashId(record.logicalParentUuid) },
    ...asArray(uuids).map((uuid, index): Entry => {
      return { ...line, kind: 'preserved', part: index + 1, id: hashId(uuid), parent: anchor };
    }),
  ];
}
