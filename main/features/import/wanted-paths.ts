import { findFile } from '../../claude/scan.ts';
import { absolutePath, placeOf, projectFolderName, sessionDirectory, slugOfPlan } from '../../claude/store-layout.ts';
import { getFile } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { listSlugs } from '../../library/pieces.ts';
import type { StoreRow } from '../../library/stores.ts';
import { readTombstones } from '../../library/tombstones.ts';
import { BLOCK_BYTES } from './cut-blocks.ts';
import { isExcluded } from './exclusions.ts';
import { END_BYTES, factsFromEnds } from './read-ends.ts';

const UUID_LENGTH = 36;

/** Returns a test that rules out what was forgotten or excluded. `owner` is for a file whose path names no session. */
export function wantedPaths(library: Library, store: StoreRow): (path: string, owner?: string | null) => boolean {
  const { excluded, sessionIds } = readTombstones(library, store.id);
  if (excluded.size + sessionIds.size === 0) return () => true;
  const verdicts = new Map<string, boolean>();
  let namers: Map<string, { file: number }[]> | undefined;
  return (path, owner) => {
    const { folder = null, sessionId = null } = placeOf(path) ?? {};
    // A plan names no session, so it waits for an imported one to name it.
    if (folder === null) {
      namers ??= Map.groupBy(listSlugs(library), ({ slug }) => slug);
      return namers.get(slugOfPlan(path))?.some(({ file }) => getFile(library, file)) ?? false;
    }
    const id = sessionId ?? owner ?? '';
    // A sync tool names its conflict copy after the original.
    if (sessionIds.has(id) || sessionIds.has(id.slice(0, UUID_LENGTH))) return false;
    if (excluded.size === 0) return true;
    const transcript = sessionId === null ? path : `projects/${folder}/${sessionId}.jsonl`;
    return verdicts.getOrInsertComputed(
      transcript,
      () => !isExcluded(excluded, folder, readDirectory(store.path, transcript, folder)),
    );
  };
}

function readDirectory(root: string, path: string, folder: string): string | null {
  const size = findFile(root, path)?.size ?? 0;
  const readWithin = (bytes: number): string | null =>
    sessionDirectory(factsFromEnds(absolutePath(root, path), size, Buffer.allocUnsafe(2 * bytes)), folder);
  const directory = readWithin(END_BYTES);
  // After a long first line, a short look sees only where Claude went later.
  return directory !== null && projectFolderName(directory) === folder ? directory : readWithin(BLOCK_BYTES);
}
