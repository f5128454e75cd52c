import { replaceBlocks } from '../../library/blocks.ts';
import { getFile, insertFile, markGone, moveRevisions, revisionsOf, updateFile } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { indexedSize, type Piece, replacePieces } from '../../library/pieces.ts';
import { ensureSessionKey } from '../../library/session-keys.ts';
import { markChanged, setLastActivity } from '../../library/session-states.ts';
import { sealFilters } from '../search/seal-filters.ts';
import type { ReadResult, Result } from './pack.ts';
import type { Step } from './plan-step.ts';
import { wantedPaths } from './wanted-paths.ts';

export interface DoneStep extends Step {
  result: Result;
}

interface IndexUpdate {
  file: { id: number; session: number | null };
  pieces: Piece[];
  isTranscript: boolean;
}

/**
 * Stores a batch of results and returns the steps whose task has more to do. The archive commits first: if the
 * process dies before the index does, the next survey sees the gap and fills it.
 */
export function commitSteps(library: Library, steps: DoneStep[]): Set<DoneStep> {
  const unfinished = new Set<DoneStep>();
  const updates: IndexUpdate[] = [];
  library.archive.write(() => {
    const tests = new Map<number, ReturnType<typeof wantedPaths>>();
    for (const step of steps) {
      const { task, previous, result } = step;
      if (result.kind === 'index' && previous) {
        updates.push({
          file: previous,
          pieces: result.pieces,
          isTranscript: previous.role === 'transcript',
        });
        unfinished.add(step);
      }
      if (result.kind !== 'read') continue;
      // It may have been forgotten or excluded since the survey.
      const isWanted = tests.getOrInsertComputed(task.store.id, () => wantedPaths(library, task.store));
      if (!isWanted(task.path, step.sessionId)) continue;
      const current = isCurrent(library, step);
      if (current) updates.push(archiveStep(library, step, result));
      if (!current || !result.complete) unfinished.add(step);
    }
  });
  if (updates.length > 0) library.index.write(() => indexUpdates(library, updates));
  return unfinished;
}

/** Whether the archive still is as the step's plan found it. */
function isCurrent(library: Library, { task, previous }: Step): boolean {
  const latest = revisionsOf(library, task.store.id, task.path).at(-1) ?? (previous && getFile(library, previous.id));
  return latest?.id === previous?.id && latest?.size === previous?.size && latest?.path === previous?.path;
}

function archiveStep(library: Library, { task, job, sessionId, previous }: Step, result: ReadResult): IndexUpdate {
  const { from, blocks, pieces, complete } = result;
  const session = sessionId === null ? null : ensureSessionKey(library, task.store.id, sessionId);
  const file = {
    store: task.store.id,
    path: task.path,
    session,
    role: job.role,
    size: blocks.reduce((size, block) => size + block.size, from),
    modifiedAt: result.modifiedAt,
    signature: complete ? result.signature : null,
    verified: Number(result.verified),
  };
  const continued = result.extendsKept ? previous : undefined;
  if (continued && continued.path !== file.path) moveRevisions(library, continued, file.path);
  if (continued) updateFile(library, continued.id, file);
  else if (previous) markGone(library, previous.id);
  const id = continued?.id ?? insertFile(library, file);
  replaceBlocks(library, id, from, blocks);
  return { file: { id, session }, pieces, isTranscript: job.role === 'transcript' };
}

function indexUpdates(library: Library, updates: IndexUpdate[]): void {
  markChanged(library, new Set(updates.flatMap(({ file }) => file.session ?? [])));
  for (const { file, pieces, isTranscript } of updates) {
    const from = pieces[0]?.offset ?? 0;
    // The file may have been forgotten meanwhile; and pieces must leave no gap.
    const fits = getFile(library, file.id) !== undefined && from <= indexedSize(library, file.id);
    if (fits) replacePieces(library, file, from, pieces);
    if (!isTranscript || file.session === null) continue;
    const last = pieces.at(-1);
    if (fits && last) setLastActivity(library, file.session, last.lastTime);
  }
  sealFilters(library, true);
}
