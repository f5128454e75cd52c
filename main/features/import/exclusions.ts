import { RepriseError } from '../../../contract/errors.ts';
import { projectFolderName } from '../../claude/store-layout.ts';
import type { Library } from '../../library/library.ts';
import { readTombstones } from '../../library/tombstones.ts';
import { placeOfDirectory } from '../projects/places.ts';

/** A session's project folder, and the directory that it works in. */
export interface SessionPlace {
  folder: string;
  directory: string | null;
}

/** A folder's name alone cannot say: projects can share one, and each subfolder and worktree gets another. */
export function isExcluded(library: Library, excluded: Set<string>, { folder, directory }: SessionPlace): boolean {
  if (excluded.has(folder)) return true;
  if (directory === null) return excluded.values().some((path) => folder === projectFolderName(path));
  const { worktree, repository } = placeOfDirectory({ library, env: process.env }, directory);
  return excluded.has(worktree) || excluded.has(repository);
}

/** For work that writes a new transcript, which the library would never see. */
export function refuseIfExcluded(library: Library, store: number, place: SessionPlace): void {
  if (isExcluded(library, readTombstones(library, store).excluded, place))
    throw new RepriseError('failed', 'This project is excluded from import. Choose “Import again” in Settings first.');
}
