import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { readEnds } from '../../claude/file-ends.ts';
import { findFile } from '../../claude/scan.ts';
import { absolutePath, pathInProject, placeOf } from '../../claude/store-layout.ts';
import { blockAt, type BlockInfo, listBlocks } from '../../library/blocks.ts';
import { type ArchivedFile, filesOfSession, revisionsOf } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { factsBefore, indexedSize, listPieces } from '../../library/pieces.ts';
import { findSessionKey } from '../../library/session-keys.ts';
import { emptyFacts } from '../../transcript/facts.ts';
import { asString } from '../../transcript/json.ts';
import { eachRecord } from '../../transcript/lines.ts';
import { BLOCK_BYTES } from './cut-blocks.ts';
import type { Job } from './pack.ts';
import { STEP_BYTES, type Task } from './task.ts';

export interface Step {
  task: Task;
  job: Job;
  sessionId: string | null;
  /** The revision that the job continues or indexes, as it stood when the job was planned. */
  previous: ArchivedFile | undefined;
}

/** A growing file gains a small block with each append. With this many at its end, the last half or more are merged. */
const MERGE_COUNT = 16;
const SMALL_BLOCK_BYTES = BLOCK_BYTES / 2;

/** The next job for a task, or null when it is done. */
export function planStep(library: Library, task: Task): Step | null {
  const { store, path } = task;
  const place = placeOf(path);
  const revisions = revisionsOf(library, store.id, path);
  const isBehind = (file: ArchivedFile): boolean => indexedSize(library, file.id) !== file.size;
  const unindexed = revisions.find(isBehind);
  if (unindexed) return planIndexing(library, task, unindexed);

  const found = store.watched ? findFile(store.path, path) : undefined;
  if (place === null || found === undefined) return null;
  const absolute = absolutePath(store.path, path);
  const sessionId = place.sessionId ?? (place.role === 'subagent' ? readOwner(absolute, found.size) : null);
  const previous = revisions.at(-1) ?? findMoved(library, task, sessionId);
  if (previous && isBehind(previous)) return planIndexing(library, task, previous);
  const unchanged = previous?.signature === found.signature && previous.goneAt === null && previous.path === path;
  if (unchanged && (previous.verified || task.hinted)) return null;

  const kept = previous ? listBlocks(library, previous.id) : [];
  const from = repackFrom(kept, found.size);
  const facts = (previous && factsBefore(library, previous.id, from)) ?? emptyFacts();
  const { trusted, hinted: sample } = task;
  const job: Job = { kind: 'read', path: absolute, role: place.role, kept, from, facts, trusted, sample };
  return { task, job, sessionId, previous };
}

function planIndexing(library: Library, task: Task, file: ArchivedFile): Step {
  const pieces = listPieces(library, file.id);
  const missing = listBlocks(library, file.id).filter(({ offset, size }, index) => {
    return pieces[index]?.offset !== offset || pieces[index].size !== size;
  });
  const from = missing[0]?.offset ?? 0;
  const blocks = [blockAt(library, file.id, from)];
  for (let end = from; (end += blocks.at(-1)?.size ?? 0) < Math.min(file.size, from + STEP_BYTES);) {
    blocks.push(blockAt(library, file.id, end));
  }
  const facts = factsBefore(library, file.id, from) ?? emptyFacts();
  return { task, job: { kind: 'index', role: file.role, blocks, facts }, sessionId: null, previous: file };
}

/** The same file of the same session in a project folder that it has left. */
function findMoved(library: Library, { store, path }: Task, sessionId: string | null): ArchivedFile | undefined {
  const key = sessionId === null ? undefined : findSessionKey(library, store.id, sessionId);
  if (key === undefined) return undefined;
  return filesOfSession(library, key, posix.basename(path)).findLast(
    (file) => pathInProject(file.path) === pathInProject(path) && !existsSync(absolutePath(store.path, file.path)),
  );
}

/** CLI 2.0's subagent files name their session only on their lines. */
function readOwner(path: string, size: number): string | null {
  let owner: string | null = null;
  for (const bytes of readEnds(path, size, BLOCK_BYTES)) {
    eachRecord(bytes, (record) => (owner ??= asString(record.sessionId)));
  }
  return owner;
}

function repackFrom(kept: BlockInfo[], size: number): number {
  const last = kept.at(-1);
  if (last === undefined) return 0;
  const end = last.offset + last.size;
  if (size === end) return end;
  const small = kept.slice(kept.findLastIndex((block) => block.size >= SMALL_BLOCK_BYTES) + 1);
  if (small.length < MERGE_COUNT) return last.open ? last.offset : end;
  // A block waits until as much again has come after it, so that each byte is packed only a few times.
  return small.find((block, index) => index >= MERGE_COUNT / 2 || 2 * block.size <= end - block.offset)?.offset ?? 0;
}
