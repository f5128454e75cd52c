import { placeOf } from '../../claude/store-layout.ts';
import type { Library } from '../../library/library.ts';
import { listSlugs } from '../../library/pieces.ts';
import { readTombstones } from '../../library/tombstones.ts';

/** Returns a test that rules out what was forgotten or excluded. */
export function wantedPaths(library: Library, store: number): (path: string) => boolean {
  const { folders, sessionIds } = readTombstones(library, store);
  let slugs: string[] | undefined;
  return (path) => {
    const place = placeOf(path);
    if (folders.has(place?.folder ?? '') || sessionIds.has(place?.sessionId ?? path)) return false;
    // A plan names no project. Where one is excluded, it waits for an imported session to name it.
    if (place?.role !== 'plan' || folders.size === 0) return true;
    return (slugs ??= listSlugs(library)).some((slug) => path.startsWith(`plans/${slug}`));
  };
}
