import { type ArchivedFile, filesOfSession } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { readState } from '../../library/session-states.ts';
import { type Conversation, createConversation } from '../../transcript/conversation.ts';
import { createTreeGrower } from '../../transcript/tree.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { entriesOf, loadOutline, type OutlinePieces } from './load-outline.ts';
import { createRecordReader, type RecordReader } from './record-cache.ts';

export interface Conversations {
  /** The same object until the session changes, so it can key a WeakMap. Empty for a session not yet imported. */
  open(session: number): Conversation;
  /** The subagent whose file has these revisions. */
  openSubagent(revisions: ArchivedFile[]): Conversation;
  record: RecordReader;
}

interface Opened {
  version: number;
  outlines: Map<number, OutlinePieces>;
  grow: ReturnType<typeof createTreeGrower>;
  conversation: Conversation;
}

const CACHED_SESSIONS = 24;
const CACHED_ENTRIES = 150_000;

export function createConversations(library: Library): Conversations {
  const record = createRecordReader(library);
  /** Least recently used first. */
  const opened = new Map<number, Opened>();

  function openSubagent(revisions: ArchivedFile[]): Conversation {
    const outlines = revisions.map((file) => entriesOf(loadOutline(library, file.id)));
    return createConversation({ outlines, record, isSubagent: true });
  }

  function subagentsOf(session: number): Conversation[] {
    const files = filesOfSession(library, session).filter((file) => file.role === 'subagent');
    return [...Map.groupBy(files, (file) => file.path.split('/').at(-1)).values()].map(openSubagent);
  }

  function outlinesOf(session: number, known: Opened['outlines'] | undefined): Opened['outlines'] {
    const revisions = readRevisions(library, session);
    const others = revisions?.all.filter((revision) => revision !== revisions.primary) ?? [];
    const files = revisions ? [...others, revisions.primary].map(({ file }) => file.id) : [];
    return new Map(files.map((file) => [file, loadOutline(library, file, known?.get(file))]));
  }

  /** The conversation keeps this scope alive, so the version before it must stay out of reach. */
  function load(session: number, version: number, outlines: Opened['outlines'], grow = createTreeGrower()): Opened {
    const conversation = createConversation({
      outlines: [...outlines.values()].map(entriesOf),
      record,
      grow,
      subagentFiles: () => subagentsOf(session),
    });
    return { version, outlines, grow, conversation };
  }

  function evict(): void {
    let entries = [...opened.values()].reduce((sum, each) => sum + each.conversation.entries.length, 0);
    for (const [session, { conversation }] of opened) {
      // Two always stay, or comparing two giants would load each again and again.
      if (opened.size <= 2 || (opened.size <= CACHED_SESSIONS && entries <= CACHED_ENTRIES)) break;
      opened.delete(session);
      entries -= conversation.entries.length;
    }
  }

  return {
    record,
    openSubagent,
    open(session) {
      const { version } = readState(library, session);
      const previous = opened.get(session);
      const current =
        previous?.version === version
          ? previous
          : load(session, version, outlinesOf(session, previous?.outlines), previous?.grow);
      opened.delete(session);
      opened.set(session, current);
      evict();
      return current.conversation;
    },
  };
}
