import { readEnds } from '../../claude/file-ends.ts';
import { findFile } from '../../claude/scan.ts';
import { absolutePath, placeOf, projectFolderName, slugOfPlan } from '../../claude/store-layout.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { getFile } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { listSlugs } from '../../library/pieces.ts';
import { findSessionKey } from '../../library/session-keys.ts';
import type { StoreRow } from '../../library/stores.ts';
import { readTombstones } from '../../library/tombstones.ts';
import { BLOCK_BYTES } from './cut-blocks.ts';
import { isExcluded } from './exclusions.ts';
import { directoryNamedIn } from './named-directory.ts';

const UUID_LENGTH = 36;
const SHORT_LOOK_BYTES = 4096;
/** A new transcript can hold a prompt a moment before it names its directory. */
const NAMING_MS = 10_000;

/** Returns a test that rules out what was forgotten or excluded. `owner` is for a file whose path names no session. */
export function wantedPaths(library: Library, store: StoreRow): (path: string, owner?: string | null) => boolean {
  const { excluded, sessionIds } = readTombstones(library, store.id);
  if (excluded.size + sessionIds.size === 0) return () => true;
  const directories = new Map<string, string | null>();
  const directoryOf = (path: string, folder: string): string | null =>
    directories.getOrInsertComputed(path, () => readDirectory(store.path, path, folder));
  let namers: Map<string, { file: number }[]> | undefined;

  return (path, owner) => {
    const { role, folder = null, sessionId = null } = placeOf(path) ?? {};
    // A plan names no session, so it waits for an imported one to name it.
    if (folder === null) {
      namers ??= Map.groupBy(listSlugs(library), ({ slug }) => slug);
      return namers.get(slugOfPlan(path))?.some(({ file }) => getFile(library, file)) ?? false;
    }
    const id = sessionId ?? owner ?? '';
    const key = findSessionKey(library, store.id, id);
    // A sync tool names its conflict copy after the original.
    if (sessionIds.has(id) || (key === undefined && sessionIds.has(id.slice(0, UUID_LENGTH)))) return false;
    if (excluded.size === 0) return true;
    const directory =
      readAnnotations(library, key ?? 0).directory ??
      directoryOf(`projects/${folder}/${id}.jsonl`, folder) ??
      (role === 'subagent' ? directoryOf(path, folder) : null);
    if (directory === null && role === 'transcript' && isJustWritten(store.path, path)) return false;
    return !isExcluded(library, excluded, { folder, directory });
  };
}

function isJustWritten(root: string, path: string): boolean {
  return Math.abs(Date.now() - (findFile(root, path)?.modifiedAt ?? 0)) < NAMING_MS;
}

function readDirectory(root: string, path: string, folder: string): string | null {
  const size = findFile(root, path)?.size ?? 0;
  const readWithin = (bytes: number): string | null =>
    directoryNamedIn(readEnds(absolutePath(root, path), size, bytes), folder);
  const directory = readWithin(SHORT_LOOK_BYTES);
  // After a long first line, a short look sees only where Claude went later.
  return directory !== null && projectFolderName(directory) === folder ? directory : readWithin(BLOCK_BYTES);
}
