import { holdsWholeContext, readContext } from './context.ts';
import { type Entry, type EntryKind, Flag } from './entry.ts';
import { type History, readHistory, type RewoundBranch } from './history.ts';
import type { LineItem } from './item.ts';
import type { JsonObject } from './json.ts';
import { itemsOf } from './line-items.ts';
import { pairTools } from './tool-pairs.ts';
import { boundaryBefore, buildTree, createTreeGrower, isMark, type TreeGrower } from './tree.ts';

/** Both readings of a transcript. Building one parses no line; `record` and `item` do, on demand. */
export interface Conversation {
  /** Every tree line's entries in file order, rewound ones too. */
  entries: Entry[];
  /** In file order, less what was rewound. Holds attachments and links too: see `isShown`. */
  history: Entry[];
  /** What a resume sends, in order. */
  context: Entry[];
  rewound: RewoundBranch[];
  /** The history, for those who cannot afford a copy of a long one. */
  reading: History;
  /** What a resume would send if the transcript ended at this entry's line. */
  contextAt(entry: Entry): Entry[];
  /** For a reading of a file's end: no line of the context lies before it. */
  holdsWholeContext(): boolean;
  /** The boundary that a compaction's summary follows. */
  boundaryOf(summary: Entry): Entry | undefined;
  record(entry: Entry): JsonObject;
  item(entry: Entry): LineItem | null;
  /** The result of a tool call, or the call of a result. */
  partner(entry: Entry): Entry | undefined;
  /** Each is read as it is reached, since there can be thousands. */
  subagents(): Generator<Conversation>;
}

export interface ConversationSource {
  /** The outline of each revision or copy of the file, ending with the one that a resume would read. */
  outlines: Entry[][];
  record: (entry: Entry) => JsonObject;
  /** Read the sidechain lines, as in a subagent's own file. */
  isSubagent?: boolean;
  /** Subagents that have their own files. */
  subagentFiles?: () => Iterable<Conversation>;
  /** Gives the tree of a lone revision, sooner than building it anew. */
  grow?: TreeGrower;
}

const SHOWN_KINDS = new Set<EntryKind>([
  'prompt',
  'reply',
  'thinking',
  'tool_use',
  'tool_result',
  'command',
  'compaction',
  'notice',
]);

export function isShown(entry: Entry): boolean {
  return SHOWN_KINDS.has(entry.kind);
}

export function createConversation(source: ConversationSource): Conversation {
  const { outlines, record, isSubagent, subagentFiles, grow = createTreeGrower() } = source;
  const own = (entries: Entry[]): Entry[] => (isSubagent ? entries : entries.filter((entry) => !isSidechain(entry)));
  const latest = outlines.at(-1) ?? [];
  const current = outlines.length > 1 ? buildTree(own(latest)) : grow(latest, own);
  const joined = outlines.length > 1 ? buildTree(own(outlines.flat())) : current;
  const context = readContext(current);
  const reading = readHistory(joined, context);
  const { rewound } = reading;
  const lineCount = joined.nodes.length;
  let history: Entry[] | undefined;
  let entries: Entry[] | undefined;
  let partners: Map<Entry, Entry> | undefined;

  const readAll = (): Entry[] => (history ??= reading.growing.slice(0, reading.length));
  return {
    get entries() {
      return rewound.length === 0
        ? readAll()
        : (entries ??= joined.nodes.slice(0, lineCount).flatMap((node) => node.items));
    },
    get history() {
      return readAll();
    },
    context,
    rewound,
    reading,
    record,
    contextAt(entry) {
      const end = joined.nodes.find((node) => node.items.includes(entry));
      return end ? readContext(joined, end) : [];
    },
    holdsWholeContext: () => holdsWholeContext(current, context),
    boundaryOf: (summary) => boundaryBefore(joined, summary),
    item: (entry) => itemsOf(record(entry))[entry.part] ?? null,
    partner: (entry) => (partners ??= pairTools(joined)).get(entry),
    *subagents() {
      for (const outline of isSubagent
        ? []
        : inlineSidechains(outlines.flatMap((outline) => outline.filter(isSidechain))))
        yield createConversation({ outlines: [outline], record, isSubagent: true });
      yield* subagentFiles?.() ?? [];
    },
  };
}

export function isSidechain(entry: Entry): boolean {
  return (entry.flags & Flag.sidechain) !== 0;
}

/** CLI 1.0 writes subagents into the session's own file, each as a tree of its own. */
function inlineSidechains(entries: Entry[]): Entry[][] {
  const chains: Entry[][] = [];
  const chainOf = new Map<number, Entry[]>();
  for (const entry of entries) {
    if (isMark(entry)) continue;
    const chain = chainOf.get(entry.id) ?? chainOf.get(entry.parent) ?? [];
    if (chain.length === 0) chains.push(chain);
    chain.push(entry);
    chainOf.set(entry.id, chain);
  }
  return chains;
}
