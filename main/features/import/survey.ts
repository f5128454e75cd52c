import { readEnds } from '../../claude/file-ends.ts';
import { nearExpiryBefore } from '../../claude/retention.ts';
import { findFile, type Scan, scanStore } from '../../claude/scan.ts';
import { absolutePath } from '../../claude/store-layout.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { type ArchivedFile, getFile, markGone, markPresent, pagesOfFilesUnder } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { indexedSizes } from '../../library/pieces.ts';
import { markChanged } from '../../library/session-states.ts';
import type { StoreRow } from '../../library/stores.ts';
import { createJob } from '../../system/job.ts';
import { type Task, totalBytesOf } from './task.ts';
import { wantedPaths } from './wanted-paths.ts';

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

/**
 * Compares part of a store with the library: notes what is gone, and lists what there is to do. Other imports go on
 * meanwhile, so a task may turn out to be done already.
 */
export async function surveyStore(library: Library, request: SurveyRequest): Promise<Survey> {
  const { store, path: start, hinted, onFolder } = request;
  const job = createJob();
  const { files, unreadable } = store.watched
    ? await scanStore(store.path, start, { letOthersIn: job.advance, onFolder })
    : NOTHING_FOUND;
  const tasks = new Map<string, Task>();
  const add = (path: string, bytes: number, modifiedAt: number): void => {
    tasks.set(path, { store, path, bytes: bytes + (tasks.get(path)?.bytes ?? 0), modifiedAt, hinted, trusted: null });
  };

  const latest = new Map<string, ArchivedFile>();
  const missing: ArchivedFile[] = [];
  for (const page of pagesOfFilesUnder(library, store.id, start)) {
    const sizes = indexedSizes(
      library,
      page.map(({ id }) => id),
    );
    page.forEach((file, index) => {
      const indexed = sizes[index] ?? 0;
      if (indexed !== file.size) add(file.path, Math.abs(file.size - indexed), file.modifiedAt);
      if (file.goneAt === null && !files.has(file.path)) missing.push(file);
      latest.set(file.path, file);
    });
    await job.advance();
  }

  const isWanted = wantedPaths(library, store);
  const returned: ArchivedFile[] = [];
  for (const [path, scanned] of files) {
    const kept = latest.get(path);
    // A live file can have grown, and been imported, since the scan passed it.
    const found = kept && kept.size > scanned.size ? (findFile(store.path, path) ?? scanned) : scanned;
    const isKept = kept?.signature === found.signature && kept.goneAt === null && (kept.verified || hinted);
    if (isKept) continue;
    if (isWanted(path))
      add(path, kept && kept.size <= found.size ? found.size - kept.size : found.size, found.modifiedAt);
    // It is not read again, but it is back in the store.
    else if (kept && kept.goneAt !== null && looksLike(library, kept, store, found.size)) returned.push(kept);
    await job.advance();
  }
  noteEach(library, returned, markPresent);

  const hidden = [...unreadable.keys()];
  const isHidden = ({ path }: ArchivedFile): boolean =>
    hidden.some((other) => other === '' || `${path}/`.startsWith(`${other}/`));
  // A file can have come back, or been found elsewhere, since the scan passed its folder.
  const isStillMissing = ({ id }: ArchivedFile): boolean => !findFile(store.path, getFile(library, id)?.path ?? '');
  if (store.watched)
    noteEach(
      library,
      missing.filter((file) => !isHidden(file) && isStillMissing(file)),
      markGone,
    );

  const expiry = tasks.size > 1 ? nearExpiryBefore(store.path) : 0;
  // One file's steps go one after another, so a giant that started last would end alone.
  const giantBytes = Math.max(GIANT_BYTES, totalBytesOf([...tasks.values()]) / 100);
  const most = tasks.values().reduce((largest, task) => Math.max(largest, task.bytes), giantBytes);
  const urgency = ({ bytes, modifiedAt }: Task): number =>
    bytes === most ? 4 : 2 * Number(modifiedAt < expiry) + Number(bytes > giantBytes);
  const ordered = [...tasks.values()].toSorted((a, b) => urgency(b) - urgency(a) || b.modifiedAt - a.modifiedAt);
  return { tasks: ordered, unreadable };
}

const NOTHING_FOUND: Scan = { files: new Map(), unreadable: new Map() };

/** Whether the file at a revision's path is as long as that, and begins the same. */
function looksLike(library: Library, kept: ArchivedFile, store: StoreRow, size: number): boolean {
  if (size < kept.size) return false;
  const [start = Buffer.alloc(0)] = readFileBytes(library, kept);
  const [head] = readEnds(absolutePath(store.path, kept.path), start.length, start.length);
  return head?.equals(start) === true;
}

function noteEach(library: Library, files: ArchivedFile[], mark: typeof markGone): void {
  if (files.length === 0) return;
  library.archive.write(() => {
    for (const file of files) mark(library, file.id);
  });
  markChanged(library, new Set(files.flatMap((file) => file.session ?? [])));
}
