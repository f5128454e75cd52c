import { RepriseError } from '../../../contract/errors.ts';
import type { EngineEvent } from '../../../contract/events.ts';
import { newestFirst } from '../../../contract/sessions.ts';
import type { RunningProcess, Session } from '../../../contract/views/session.ts';
import { retentionMs } from '../../claude/retention.ts';
import { listRunning } from '../../claude/running.ts';
import { absolutePath } from '../../claude/store-layout.ts';
import { type Annotations, updateAnnotations } from '../../library/annotations.ts';
import type { Library } from '../../library/library.ts';
import { findSessionKey, listSessionKeys } from '../../library/session-keys.ts';
import { changedSince, latestVersion } from '../../library/session-states.ts';
import { listStores } from '../../library/stores.ts';
import { createChangeMarks } from './change-marks.ts';
import { describeSession, type Preview } from './describe-session.ts';
import { readRevisions } from './revisions.ts';

/** The library's sessions as they are now, whichever thread or process last changed them. */
export interface Catalog {
  get(key: number): Session;
  /** Newest first. */
  list(): Session[];
  /** Those of these keys that stand for a session. */
  describe(keys: number[]): Session[];
  find(store: number, id: string): Session | undefined;
  /** Changes what the user set on these sessions. An undefined value removes the annotation. */
  annotate(keys: number[], change: (current: Annotations) => Annotations): void;
  /** Call after changing anything that a session's row shows. */
  announce(keys: number[]): void;
  /** Emits `sessions.changed` for what changed in the library since the last look. */
  sync(): void;
  /** Lists sessions that are not imported yet. */
  addPreviews(added: Map<number, Preview>): void;
  dropPreviews(which?: (preview: Preview) => boolean): void;
  /** Looks again at which sessions other processes have open. */
  refreshRunning(): void;
  /** CLI processes that Reprise started, which do not count as running elsewhere. */
  ownPids: Set<number>;
  storePath(key: number): string;
  /** Where the transcript is, or last was. */
  transcriptPath(key: number): string;
  close(): void;
}

/** Read once for each batch of rows, since the setting can change. */
function cachedRetention(library: Library): (store: number) => number {
  const known = new Map<number, number>();
  return (store) =>
    known.getOrInsertComputed(store, () => {
      queueMicrotask(() => known.delete(store));
      return retentionMs(listStores(library).find(({ id }) => id === store)?.path ?? '');
    });
}

/** Without `emit`, a row is described only when it is asked for. */
export function createCatalog(library: Library, emit: ((event: EngineEvent) => void) | null): Catalog {
  const rows = new Map<number, Session | null>();
  const previews = new Map<number, Preview>();
  const ownPids = new Set<number>();
  const retentionOf = cachedRetention(library);
  const marks = createChangeMarks(library);
  let running = findRunning();
  let sorted: Session[] | null = null;
  /** Those whose place in `sorted` is out of date. */
  const moved = new Set<number>();
  let seenVersion = latestVersion(library);

  function findRunning(): Map<number, RunningProcess> {
    const found = new Map<number, RunningProcess>();
    for (const store of listStores(library).filter((each) => each.watched)) {
      for (const { pid, sessionId, background, busy } of listRunning(store.path)) {
        const key = findSessionKey(library, store.id, sessionId);
        if (key !== undefined && !ownPids.has(pid)) found.set(key, { pid, background, busy });
      }
    }
    return found;
  }

  function load(key: number): Session | null {
    if (!rows.has(key)) {
      const session = describeSession(library, key, retentionOf, previews.get(key));
      if (session?.imported) previews.delete(key);
      if (session) session.running = running.get(key) ?? null;
      rows.set(key, session);
    }
    return rows.get(key) ?? null;
  }

  const loadAll = (keys: number[]): Session[] => library.read(() => keys.flatMap((key) => load(key) ?? []));

  function reload(keys: number[]): void {
    if (keys.length === 0) return;
    for (const key of keys) {
      rows.delete(key);
      moved.add(key);
    }
    if (emit === null) return;
    const sessions = loadAll(keys);
    emit({ type: 'sessions.changed', sessions, removed: keys.filter((key) => load(key) === null) });
  }

  function sync(): void {
    const changes = changedSince(library, seenVersion);
    seenVersion = changes.at(-1)?.version ?? seenVersion;
    reload(changes.map((change) => change.key));
  }

  function get(key: number): Session {
    sync();
    const session = load(key);
    if (session === null) throw new RepriseError('not-found', 'That session is not in the library.');
    return session;
  }

  function announce(keys: number[]): void {
    if (!marks.add(keys)) reload(keys);
    sync();
  }

  function storePath(key: number): string {
    const { store } = get(key);
    return listStores(library).find((each) => each.id === store)?.path ?? '';
  }

  return {
    get,
    sync,
    storePath,
    ownPids,
    close: () => marks.flush(),
    list() {
      sync();
      if (sorted && moved.size === 0) return sorted;
      const unmoved = sorted?.filter(({ key }) => !moved.has(key)) ?? [];
      sorted = [...loadAll(sorted ? [...moved] : listSessionKeys(library)), ...unmoved].toSorted(newestFirst);
      moved.clear();
      return sorted;
    },
    describe(keys) {
      sync();
      return loadAll(keys);
    },
    find(store, id) {
      sync();
      const key = findSessionKey(library, store, id);
      return key === undefined ? undefined : (load(key) ?? undefined);
    },
    announce,
    annotate(keys, change) {
      updateAnnotations(library, keys, change);
      announce(keys);
    },
    addPreviews(added) {
      for (const [key, preview] of added) previews.set(key, preview);
      reload([...added.keys()]);
    },
    dropPreviews(which = () => true) {
      const keys = [...previews].flatMap(([key, preview]) => (which(preview) ? key : []));
      for (const key of keys) previews.delete(key);
      reload(keys);
    },
    refreshRunning() {
      const before = running;
      running = findRunning();
      const keys = new Set([...before.keys(), ...running.keys()]);
      reload([...keys].filter((key) => JSON.stringify(before.get(key)) !== JSON.stringify(running.get(key))));
    },
    transcriptPath(key) {
      const root = storePath(key);
      return absolutePath(root, readRevisions(library, key)?.primary.file.path ?? previews.get(key)?.path ?? '');
    },
  };
}
