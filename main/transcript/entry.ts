import type { LineItem } from './item.ts';

/**
 * `attachment` and `link` are tree lines with nothing to show; `passage` is a line of unknown type
 * that a parent pointer may name. The rest are not in the tree, but steer how it is read.
 */
export type EntryKind =
  | LineItem['kind']
  | 'boundary'
  | 'attachment'
  | 'link'
  | 'passage'
  | 'preserved'
  | 'leaf-mark'
  | 'enqueue'
  | 'dequeue'
  | 'queue-remove'
  | 'queue-clear';

export const Flag = {
  sidechain: 1,
  assistant: 2,
  /** Shown to the person but never sent to the model. */
  unsent: 4,
  error: 8,
  midTurn: 16,
  explicit: 32,
  /** A queued text that a person typed. */
  typed: 64,
} as const;

/**
 * What is known of one item without parsing its line again. Ids are hashed (see `hashId`), and 0 means none.
 */
export interface Entry {
  kind: EntryKind;
  flags: number;
  /** The archived file, and the bytes of the record in it. */
  file: number;
  offset: number;
  length: number;
  /** Position among the items of its line. Items of one line share `id` and `parent`. */
  part: number;
  id: number;
  /** Also the anchor of a `preserved` entry, and the leaf that a `leaf-mark` names. */
  parent: number;
  /** The id that a line copied by a fork had in the parent session; otherwise `id`. */
  origin: number;
  /** The API message of an assistant item, or the text of a prompt or queue entry. */
  group: number;
  /** The call id of a tool item, or the logical parent of a boundary. */
  ref: number;
  time: number;
  /** The tool's name or the attachment's type. */
  label: string;
  /** The file that a tool call or attachment names, as recorded. */
  path: string;
}

/** Names an entry for as long as its file is kept. */
export function entryKey(entry: Pick<Entry, 'file' | 'offset' | 'part'>): string {
  return `${entry.file}:${entry.offset}:${entry.part}`;
}
