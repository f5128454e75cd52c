import { setImmediate } from 'node:timers/promises';
import { baseName } from '../../../contract/paths.ts';
import { type ArchivedFile, filesOfSession, transcriptFiles } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { readState } from '../../library/session-states.ts';
import { type Conversation, createConversation } from '../../transcript/conversation.ts';
import { createTreeGrower, type TreeGrower } from '../../transcript/tree.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { loadOutline, loadOutlineFrom, loadOutlineOfContext, type Outline } from './load-outline.ts';
import { createRecordReader, type RecordReader } from './record-cache.ts';
import { listRowEntries } from './row-entries.ts';

export interface Conversations {
  /** The same object until the session changes, so it can key a WeakMap. Empty for a session not yet imported. */
  open(session: number): Conversation;
  /** Opens a long session a slice at a time, so that it holds up no other call. For the first use in an operation. */
  load(session: number): Promise<Conversation>;
  /** The last lines of a session, read as if they were all of it. Null if `open` would not take long. */
  openEnding(session: number): Conversation | null;
  /** Like `load`, but of a long session that is not loaded it reads only enough to know the context. */
  loadContext(session: number): Promise<Conversation>;
  /** How many entries are held in memory, roughly. */
  weight(): number;
  /** The subagent whose file has these revisions. */
  openSubagent(revisions: ArchivedFile[]): Conversation;
  record: RecordReader;
}

interface Opened {
  version: number;
  outlines: Map<number, Outline>;
  grow: TreeGrower;
  conversation: Conversation;
}

const CACHED_SESSIONS = 24;
const CACHED_ENTRIES = 150_000;
const LONG_BYTES = 16_000_000;
const SLICE_BYTES = 6_000_000;
const ENDING_BYTES = 2_000_000;
const CONTEXT_BYTES = 32_000_000;
/** The version of a session that is only partly loaded. */
const PARTIAL = -1;

/** Capped, so that two giants fit with room to spare: comparing them would push them out otherwise. */
const weightOf = ({ conversation }: Opened): number => Math.min(conversation.reading.length, 0.4 * CACHED_ENTRIES);

/** `importFirst` brings in a session that a long import has not finished, and refuses an unknown one. */
export function createConversations(library: Library, importFirst?: (session: number) => Promise<void>): Conversations {
  const record = createRecordReader(library);
  /** Least recently used first. */
  const opened = new Map<number, Opened>();
  const loading = new Map<number, Promise<void>>();

  function openSubagent(revisions: ArchivedFile[]): Conversation {
    const outlines = revisions.map((file) => loadOutline(library, file.id).entries);
    return createConversation({ outlines, record, isSubagent: true });
  }

  function subagentsOf(session: number): Iterable<Conversation> {
    const files = filesOfSession(library, session).filter((file) => file.role === 'subagent');
    return Map.groupBy(files, (file) => baseName(file.path))
      .values()
      .map(openSubagent);
  }

  function outlinesOf(session: number, known: Opened['outlines'] | undefined, until?: number): Opened['outlines'] {
    const revisions = readRevisions(library, session);
    const others = revisions?.all.filter((revision) => revision !== revisions.primary) ?? [];
    const files = revisions ? [...others, revisions.primary].map(({ file }) => file.id) : [];
    return new Map(files.map((file) => [file, loadOutline(library, file, known?.get(file), until)]));
  }

  /** The conversation keeps this scope alive, so the version before it must stay out of reach. */
  function build(session: number, version: number, outlines: Opened['outlines'], grow = createTreeGrower()): Opened {
    const conversation = createConversation({
      outlines: [...outlines.values()].map(({ entries }) => entries),
      record,
      grow,
      subagentFiles: () => subagentsOf(session),
    });
    return { version, outlines, grow, conversation };
  }

  const totalWeight = (): number => opened.values().reduce((sum, each) => sum + weightOf(each), 0);

  function evict(): void {
    let weight = totalWeight();
    for (const [session, each] of opened) {
      if (opened.size <= CACHED_SESSIONS && weight <= CACHED_ENTRIES) break;
      opened.delete(session);
      weight -= weightOf(each);
    }
  }

  /** The file of a session that is long and not loaded yet. Several revisions cannot be read a part at a time. */
  function fileToSlice(session: number): ArchivedFile | undefined {
    if ((opened.get(session)?.version ?? PARTIAL) !== PARTIAL) return undefined;
    const [only, another] = transcriptFiles(library, session);
    return only && !another && only.size > LONG_BYTES ? only : undefined;
  }

  async function loadSlices(session: number): Promise<void> {
    for (let until = SLICE_BYTES; ; until += SLICE_BYTES) {
      await setImmediate();
      if (until >= (fileToSlice(session)?.size ?? 0)) return;
      const previous = opened.get(session);
      const partial = build(session, PARTIAL, outlinesOf(session, previous?.outlines, until), previous?.grow);
      // The reader's rows, and with them the pairs of tool calls, are built up as it goes.
      listRowEntries(partial.conversation, partial.conversation.reading, false);
      opened.set(session, partial);
    }
  }

  function open(session: number): Conversation {
    const { version } = readState(library, session);
    const previous = opened.get(session);
    const current =
      previous?.version === version
        ? previous
        : build(session, version, outlinesOf(session, previous?.outlines), previous?.grow);
    opened.delete(session);
    opened.set(session, current);
    evict();
    return current.conversation;
  }

  async function loadImported(session: number): Promise<Conversation> {
    if (!loading.has(session) && fileToSlice(session))
      loading.set(
        session,
        loadSlices(session).finally(() => loading.delete(session)),
      );
    await loading.get(session);
    return open(session);
  }

  return {
    record,
    open,
    openSubagent,
    async load(session) {
      await importFirst?.(session);
      return loadImported(session);
    },
    weight: totalWeight,
    async loadContext(session) {
      const file = fileToSlice(session);
      const entries = file && loadOutlineOfContext(library, file.id, file.size - CONTEXT_BYTES);
      const recent = entries && createConversation({ outlines: [entries], record });
      return recent?.holdsWholeContext() ? recent : loadImported(session);
    },
    openEnding(session) {
      const file = fileToSlice(session);
      if (file === undefined) return null;
      return createConversation({ outlines: [loadOutlineFrom(library, file.id, file.size - ENDING_BYTES)], record });
    },
  };
}
