import { existsSync, type FSWatcher, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { isLocalPath } from '../../system/repository.ts';

const MAX_FOLDERS = 200;
/** A checkout or a save arrives as a burst of events. */
const SETTLE_MS = 80;

/** Watches folders rather than files, since editors save by replacing a file. Returns a function that stops it. */
export function watchFiles(paths: string[], onChange: () => void): () => void {
  const wanted = new Set<string>();
  const folders = new Set<string>();
  for (let path of paths.filter(isLocalPath)) {
    // A folder that is gone is watched for from above.
    while (dirname(path) !== path && !existsSync(dirname(path))) path = dirname(path);
    wanted.add(path);
    folders.add(dirname(path));
  }
  let timer: NodeJS.Timeout | undefined;
  const watchers = [...folders].slice(0, MAX_FOLDERS).flatMap((folder): FSWatcher[] => {
    try {
      const listener = (_: string, name: string | null): void => {
        if (name !== null && !wanted.has(join(folder, name)) && existsSync(folder)) return;
        clearTimeout(timer);
        timer = setTimeout(onChange, SETTLE_MS);
      };
      return [watch(folder, listener).on('error', onChange)];
    } catch {
      // The window checks again when it regains focus.
      return [];
    }
  });
  return () => {
    for (const watcher of watchers) watcher.close();
  };
}
