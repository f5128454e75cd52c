import { RepriseError } from '../../../contract/errors.ts';
import { projectFolderName } from '../../claude/store-layout.ts';
import type { Library } from '../../library/library.ts';
import { readTombstones } from '../../library/tombstones.ts';
import { userHome } from '../../system/locations.ts';
import { findCheckout } from '../../system/repository.ts';

/**
 * Whether a session in this project folder, which works in this directory, belongs to an excluded project. A folder's
 * name alone cannot say: projects can share one, and each subfolder and worktree gets another.
 */
export function isExcluded(excluded: Set<string>, folder: string, directory: string | null): boolean {
  if (excluded.has(folder)) return true;
  // Until a file names its directory, it waits if its folder could be an excluded project's.
  if (directory === null)
    return excluded.values().some((path) => `${folder}-`.startsWith(`${projectFolderName(path)}-`));
  const { worktree = directory, repository = directory } = findCheckout(directory, userHome(process.env)) ?? {};
  return excluded.has(worktree) || excluded.has(repository);
}

/** For work that writes a new transcript, which the library would never see. */
export function refuseIfExcluded(library: Library, store: number, folder: string, directory: string | null): void {
  if (isExcluded(readTombstones(library, store).excluded, folder, directory))
    throw new RepriseError('failed', 'This project is excluded from import. Choose “Import again” in Settings first.');
}
