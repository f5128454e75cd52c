import { pathInStore, placeOf } from '../../claude/store-layout.ts';
import { transcriptFiles } from '../../library/files.ts';
import { setFolderExcluded } from '../../library/tombstones.ts';
import { wantedPaths } from '../import/wanted-paths.ts';
import type { Services } from '../services.ts';

export function excludeFolders({ library, sessions }: Services, keys: number[]): void {
  const chosen = keys.flatMap((key) => {
    const { store, imported } = sessions.get(key);
    const previewed = imported ? null : pathInStore(sessions.storePath(key), sessions.transcriptPath(key));
    return previewed === null ? transcriptFiles(library, key) : { store, path: previewed };
  });
  library.archive.write(() => {
    for (const { store, path } of chosen) setFolderExcluded(library, store, placeOf(path)?.folder ?? '', true);
  });
  for (const store of new Set(chosen.map((file) => file.store))) {
    const isWanted = wantedPaths(library, store);
    sessions.dropPreviews((preview) => preview.store === store && !isWanted(preview.path));
  }
}
