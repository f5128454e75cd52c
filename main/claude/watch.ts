import { type FSWatcher, watch } from 'node:fs';
import { sep } from 'node:path';
import { absolutePath, canHoldSessionFiles } from './store-layout.ts';

export interface StoreWatch {
  /** Called for each folder that a scan finds. */
  include(folder: string): void;
  close(): void;
}

/** Elsewhere Node imitates a recursive watch with a handle for every file. */
const NATIVE_RECURSION = process.platform === 'darwin' || process.platform === 'win32';

/** Reports paths that may have changed. These are hints: events get lost, and handles run out. */
export function watchStore(root: string, onHint: (path: string) => void): StoreWatch {
  const watchers = new Map<string, FSWatcher>();

  function drop(path: string): void {
    for (const [folder, watcher] of watchers) {
      if (path !== '' && folder !== path && !folder.startsWith(`${path}/`)) continue;
      watcher.close();
      watchers.delete(folder);
    }
  }

  function report(folder: string, event: string, name: string | null): void {
    const path = [folder, name?.replaceAll(sep, '/')].filter(Boolean).join('/');
    if (!path.startsWith('plans/') && !canHoldSessionFiles(path)) return;
    // A watch dies with its folder, and the scan that follows this hint sets a new one.
    if (event === 'rename' && watchers.has(path)) drop(path);
    // The root has no watched parent to report its own removal.
    if (event === 'rename' && path === 'projects') {
      drop('');
      onHint('');
    } else onHint(path);
  }

  return {
    include(folder) {
      if (watchers.has(folder) || (NATIVE_RECURSION && folder.includes('/'))) return;
      try {
        const recursive = NATIVE_RECURSION && folder !== '';
        const watcher = watch(absolutePath(root, folder), { recursive }, (event, name) => report(folder, event, name));
        watchers.set(
          folder,
          watcher.on('error', () => drop(folder)),
        );
      } catch {
        // The periodic scan covers a folder that cannot be watched.
      }
    },
    close: () => drop(''),
  };
}
