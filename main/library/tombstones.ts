import type { Library } from './library.ts';

interface Tombstones {
  sessionIds: Set<string>;
  /** Paths of repositories and worktrees, and names of project folders. */
  excluded: Set<string>;
}

/** What must never be imported from a store again. */
export function readTombstones({ archive }: Library, store: number): Tombstones {
  const sessions = archive.all<{ id: string }>('select id from forgotten_session where store = ?', store);
  const folders = archive.all<{ folder: string }>('select folder from excluded_folder where store = ?', store);
  return { sessionIds: new Set(sessions.map((row) => row.id)), excluded: new Set(folders.map((row) => row.folder)) };
}

export function setExcluded({ archive }: Library, store: number, folder: string, excluded: boolean): void {
  if (excluded) archive.run('insert or ignore into excluded_folder values (?, ?)', store, folder);
  else archive.run('delete from excluded_folder where store = ? and folder = ?', store, folder);
}

export function listExcluded({ archive }: Library): { store: number; folder: string }[] {
  return archive.all('select store, folder from excluded_folder order by folder');
}

/** Importing a forgotten session by hand is asking for it back. */
export function liftTombstone({ archive }: Library, store: number, id: string): void {
  archive.run('delete from forgotten_session where store = ? and id = ?', store, id);
}
