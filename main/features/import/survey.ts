import { nearExpiryBefore } from '../../claude/retention.ts';
import { scanStore } from '../../claude/scan.ts';
import { placeOf } from '../../claude/store-layout.ts';
import { type ArchivedFile, filesUnder, markGone } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { indexedSize, listSlugs } from '../../library/pieces.ts';
import { markChanged } from '../../library/session-states.ts';
import type { StoreRow } from '../../library/stores.ts';
import { readTombstones } from '../../library/tombstones.ts';
import { type Task, totalBytesOf } from './task.ts';

export interface SurveyRequest {
  store: StoreRow;
  /** The file or folder to look at; empty for the whole store. */
  path: string;
  hinted: boolean;
  onFolder?: (path: string) => void;
}

export interface Survey {
  /** The largest giant comes first, and goes on beside the rest: files about to be swept, other giants, the newest. */
  tasks: Task[];
  unreadable: Map<string, string>;
}

const GIANT_BYTES = 12_000_000;

/** Compares part of a store with the library: notes what is gone, and lists what there is to do. */
export function surveyStore(library: Library, { store, path: start, hinted, onFolder }: SurveyRequest): Survey {
  const { files, unreadable } = store.watched ? scanStore(store.path, start, onFolder) : NOTHING_FOUND;
  const archived = filesUnder(library, store.id, start);
  const latest = new Map(archived.map((file) => [file.path, file]));
  const tombstones = readTombstones(library, store.id);
  const tasks = new Map<string, Task>();
  const add = (path: string, bytes: number, modifiedAt: number): void => {
    tasks.set(path, { store, path, bytes: bytes + (tasks.get(path)?.bytes ?? 0), modifiedAt, hinted, trusted: null });
  };

  // A plan names no project. Where one is excluded, it waits for an imported session to name it.
  let slugs: string[] | undefined;
  const isKnownPlan = (path: string): boolean =>
    (slugs ??= listSlugs(library)).some((slug) => path.startsWith(`plans/${slug}`));

  library.read(() => {
    for (const file of archived) {
      const indexed = indexedSize(library, file.id);
      if (indexed !== file.size) add(file.path, Math.abs(file.size - indexed), file.modifiedAt);
    }
  });
  for (const [path, found] of files) {
    const kept = latest.get(path);
    if (kept?.signature === found.signature && kept.goneAt === null && (kept.verified || hinted)) continue;
    const place = placeOf(path);
    if (tombstones.folders.has(place?.folder ?? '') || tombstones.sessionIds.has(place?.sessionId ?? path)) continue;
    if (place?.role === 'plan' && tombstones.folders.size > 0 && !isKnownPlan(path)) continue;
    add(path, kept && kept.size <= found.size ? found.size - kept.size : found.size, found.modifiedAt);
  }

  const hidden = [...unreadable.keys()];
  const isGone = ({ path, goneAt }: ArchivedFile): boolean =>
    goneAt === null && !files.has(path) && !hidden.some((other) => other === '' || `${path}/`.startsWith(`${other}/`));
  if (store.watched) noteGone(library, archived.filter(isGone));

  const expiry = tasks.size > 1 ? nearExpiryBefore(store.path) : 0;
  // One file's steps go one after another, so a giant that started last would end alone.
  const giantBytes = Math.max(GIANT_BYTES, totalBytesOf([...tasks.values()]) / 100);
  const most = tasks.values().reduce((largest, task) => Math.max(largest, task.bytes), giantBytes);
  const urgency = ({ bytes, modifiedAt }: Task): number =>
    bytes === most ? 4 : 2 * Number(modifiedAt < expiry) + Number(bytes > giantBytes);
  const ordered = [...tasks.values()].toSorted((a, b) => urgency(b) - urgency(a) || b.modifiedAt - a.modifiedAt);
  return { tasks: ordered, unreadable };
}

const NOTHING_FOUND: ReturnType<typeof scanStore> = { files: new Map(), unreadable: new Map() };

function noteGone(library: Library, files: ArchivedFile[]): void {
  if (files.length === 0) return;
  library.archive.write(() => {
    for (const file of files) markGone(library, file.id);
  });
  markChanged(library, new Set(files.flatMap((file) => file.session ?? [])));
}
