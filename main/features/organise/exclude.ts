import { placeOf } from '../../claude/store-layout.ts';
import { transcriptFiles } from '../../library/files.ts';
import { setFolderExcluded } from '../../library/tombstones.ts';
import type { Services } from '../services.ts';

export function excludeFolders({ library }: Services, keys: number[]): void {
  library.archive.write(() => {
    for (const { store, path } of keys.flatMap((key) => transcriptFiles(library, key))) {
      setFolderExcluded(library, store, placeOf(path)?.folder ?? '', true);
    }
  });
}
