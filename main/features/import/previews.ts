import { setImmediate } from 'node:timers/promises';
import { readEnds } from '../../claude/file-ends.ts';
import { type FoundFile, scanTranscripts } from '../../claude/scan.ts';
import { absolutePath, placeOf } from '../../claude/store-layout.ts';
import { isWhollyArchived } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { ensureSessionKey } from '../../library/session-keys.ts';
import { listStores, type StoreRow } from '../../library/stores.ts';
import { createJob } from '../../system/job.ts';
import { emptyFacts, type Facts } from '../../transcript/facts.ts';
import { NEWLINE } from '../../transcript/lines.ts';
import { outlineBytes } from '../../transcript/read-transcript.ts';
import type { Services } from '../services.ts';
import type { Preview } from '../sessions/describe-session.ts';
import { BULK_BYTES } from './task.ts';
import { wantedPaths } from './wanted-paths.ts';

type NewFile = [path: string, file: FoundFile];

const END_BYTES = 4096;
const FIRST_BATCH = 100;
const LATER_BATCH = 400;

/**
 * During each long import, lists the sessions that it has yet to reach, from the two ends of their files. Returns a
 * function that does so ahead of one.
 */
export function previewLongImports(services: Services): () => Promise<void> {
  const listed = new Set<number>();
  async function list(): Promise<void> {
    const stores = listStores(services.library).filter(({ id, watched }) => watched && !listed.has(id));
    for (const { id } of stores) listed.add(id);
    // The import meets the same fault, and reports it.
    for (const store of stores) await previewStore(services, store).catch(() => {});
  }
  services.onEvent((event) => {
    if (event.type !== 'import.status') return;
    if (event.status.totalBytes > BULK_BYTES) void list();
    if (event.status.phase !== 'idle') return;
    // What is still only a preview is of a file that vanished or could not be read.
    listed.clear();
    services.sessions.dropPreviews();
  });
  return list;
}

async function previewStore({ library, sessions }: Services, store: StoreRow): Promise<void> {
  const job = createJob();
  const found = [...(await scanTranscripts(store.path, job.advance))];
  const isNew = ([path]: NewFile): boolean => !isWhollyArchived(library, store.id, path);
  const fresh: NewFile[] = [];
  while (found.length > 0) {
    fresh.push(...library.archive.read(() => found.splice(-LATER_BATCH).filter(isNew)));
    await job.advance();
  }
  const waiting = fresh.toSorted(([, a], [, b]) => b.modifiedAt - a.modifiedAt);
  if (waiting.reduce((sum, [, { size }]) => sum + size, 0) <= BULK_BYTES) return;
  for (let count = FIRST_BATCH; waiting.length > 0; count = LATER_BATCH) {
    sessions.addPreviews(previewBatch(library, store, waiting.splice(0, count)));
    await setImmediate();
  }
}

function previewBatch(library: Library, store: StoreRow, files: NewFile[]): Map<number, Preview> {
  const isWanted = wantedPaths(library, store);
  const room = Buffer.allocUnsafe(2 * END_BYTES);
  const previews = files.flatMap(([path, { size, modifiedAt }]): Preview | [] => {
    const facts = emptyFacts();
    const [head, tail] = isWanted(path) ? readEnds(absolutePath(store.path, path), size, END_BYTES, room) : [];
    if (head) readHead(head, facts, tail !== undefined);
    const { firstPrompt } = facts;
    if (tail) outlineBytes(tail, 0, facts);
    Object.assign(facts, { firstPrompt, damagedLines: 0 });
    return facts.hasConversation ? { store: store.id, path, size, modifiedAt, facts } : [];
  });
  const keyOf = ({ path }: Preview): number => ensureSessionKey(library, store.id, placeOf(path)?.sessionId ?? '');
  return library.archive.write(() => new Map(previews.map((preview) => [keyOf(preview), preview])));
}

/** The titles and all else that a row shows are repeated near a file's end. */
function readHead(head: Buffer, facts: Facts, hasTail: boolean): void {
  for (let start = 0; start < head.length && !(hasTail && facts.firstPrompt !== null);) {
    const end = head.indexOf(NEWLINE, start) + 1 || head.length;
    outlineBytes(head.subarray(start, end), start, facts);
    start = end;
  }
}
