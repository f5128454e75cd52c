import { RepriseError } from '../../../contract/errors.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import { type Entry, entryKey } from '../../transcript/entry.ts';
import type { RewoundBranch } from '../../transcript/history.ts';
import type { Services } from '../services.ts';
import { findSubagent } from './find-subagent.ts';
import { listRowEntries } from './row-entries.ts';

export interface ThreadRef {
  session: number;
  within: string[];
  proseOnly: boolean;
}

/** A run of rows: the main conversation, a subagent's, or turns that were rewound. */
export interface Thread {
  session: number;
  conversation: Conversation;
  /** The entry behind each row. A tool's row is its call's. The list grows with a live session: copy it to keep it. */
  rows: Entry[];
  /** Rows that stand for a rewound branch, by the branch's first entry. */
  folds: Map<Entry, RewoundBranch>;
  inContext(entry: Entry): boolean;
}

export interface Threads {
  open(ref: ThreadRef): Thread;
}

export function createThreads(services: Services): Threads {
  const built = new WeakMap<object, Map<boolean, Thread>>();

  function threadOf(
    session: number,
    conversation: Conversation,
    branch: RewoundBranch | null,
    proseOnly: boolean,
  ): Thread {
    const variants = built.getOrInsert(branch ?? conversation, new Map());
    return variants.getOrInsertComputed(proseOnly, () => buildThread(session, conversation, branch, proseOnly));
  }

  return {
    open({ session, within, proseOnly }) {
      let conversation = services.conversations.open(session);
      let branch: RewoundBranch | null = null;
      for (const key of within) {
        const outer = threadOf(session, conversation, branch, false);
        const entry = rowEntry(outer, key);
        branch = key.endsWith(FOLD_SUFFIX) ? (outer.folds.get(entry) ?? null) : null;
        const inner = branch ? conversation : findSubagent(services, session, conversation, entry);
        if (inner === null) throw new RepriseError('not-found', 'This subagent’s transcript is not in the library.');
        conversation = inner;
      }
      return threadOf(session, conversation, branch, proseOnly);
    },
  };
}

export function buildThread(
  session: number,
  conversation: Conversation,
  branch: RewoundBranch | null,
  proseOnly: boolean,
): Thread {
  const rewound = branch || proseOnly ? [] : conversation.rewound;
  const history = branch ? { growing: branch.entries, length: branch.entries.length } : conversation.reading;
  const rows = listRowEntries(conversation, { ...history, rewound }, proseOnly);
  const folds = new Map<Entry, RewoundBranch>();
  for (const fold of rewound) if (fold.entries[0]) folds.set(fold.entries[0], fold);
  const context = new Set(conversation.context);
  return { session, conversation, rows, folds, inContext: (entry) => context.has(entry) };
}

/** Tells a fold's key from that of the first row inside it. */
const FOLD_SUFFIX = ':rewound';

export function rowKey(thread: Thread, entry: Entry): string {
  return thread.folds.has(entry) ? foldKey(entry) : entryKey(entry);
}

export function foldKey(first: Entry): string {
  return entryKey(first) + FOLD_SUFFIX;
}

export function findEntry(entries: Entry[], key: string): Entry | undefined {
  const [file, offset, part] = key.split(':').map(Number);
  return entries.findLast((entry) => entry.offset === offset && entry.file === file && entry.part === part);
}

export function rowEntry(thread: Thread, key: string): Entry {
  const entry = findEntry(thread.rows, key);
  if (entry === undefined) throw new RepriseError('not-found', 'That message is no longer in this conversation.');
  return entry;
}

/** The row that shows an entry, or the nearest one before it. */
export function locateRow({ conversation, rows, folds }: Thread, key: string): number | null {
  const found = findEntry(rows, key) ?? findEntry(conversation.entries, key);
  if (found === undefined) return null;
  const entry = found.kind === 'tool_result' ? (conversation.partner(found) ?? found) : found;
  const own = rows.findIndex((row) => row === entry || folds.get(row)?.entries.includes(entry));
  if (own !== -1) return own;
  const before = new Set(conversation.entries.slice(0, conversation.entries.indexOf(entry)));
  return Math.max(
    0,
    rows.findLastIndex((row) => before.has(row)),
  );
}
