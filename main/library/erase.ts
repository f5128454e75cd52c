import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { shrinkLog } from './database.ts';
import type { Library } from './library.ts';
import { markChanged } from './session-states.ts';
import { eraseColumns, reassignColumns } from './slabs.ts';

export interface Erasure {
  sessions: number[];
  /** Plan files and directories that no other session uses. */
  plans: number[];
  directories: string[];
  /** Sidecars that a surviving fork still needs, each with its new owner. */
  bequests: { file: number; session: number }[];
}

const DOOMED = 'select key from session join forgotten_session using (store, id)';

/** The first commit settles it: if the process dies afterwards, the next one to open the library finishes. */
export function erase(library: Library, { sessions, plans, directories, bequests }: Erasure): void {
  const { archive, index } = library;
  index.write(() => {
    for (const { file, session } of bequests) index.run('update loose set session = ? where file = ?', session, file);
    reassignColumns(library, new Map(bequests.map(({ file, session }) => [file, session])));
  });
  archive.write(() => {
    for (const { file, session } of bequests) archive.run('update file set session = ? where id = ?', session, file);
    for (const key of sessions)
      archive.run('insert or ignore into forgotten_session select store, id from session where key = ?', key);
    for (const id of plans) archive.run('delete from file where id = ?', id);
    for (const path of directories) archive.run('delete from known_directory where path = ?', path);
    // In the same commit, or an import would find their plans still named.
    deleteDoomedRows(library);
  });
  finishErasing(library);
}

function deleteDoomedRows({ archive }: Library): void {
  for (const table of ['file', 'annotation', 'draft']) archive.run(`delete from ${table} where session in (${DOOMED})`);
}

export function finishErasing(library: Library): void {
  const { archive, index, folder } = library;
  const keys = archive.all<{ key: number }>(DOOMED).map((row) => row.key);
  if (keys.length === 0) return;
  archive.write(() => deleteDoomedRows(library));
  index.write(() => {
    const kept = new Set(archive.all<{ id: number }>('select id from file').map((row) => row.id));
    const indexed = index.all<{ file: number }>('select file from indexed_file').map((row) => row.file);
    const gone = new Set(indexed.filter((file) => !kept.has(file)));
    eraseColumns(library, gone);
    for (const file of gone) {
      index.run('delete from piece where file = ?', file);
      index.run('delete from indexed_file where file = ?', file);
    }
    for (const key of keys)
      index.run('update session_state set summary = null, lineage = null, last_activity = null where key = ?', key);
    for (const key of keys) index.run('delete from root where session = ?', key);
    markChanged(library, keys);
  });
  for (const name of readdirSync(folder)) if (name.includes('.backup')) rmSync(join(folder, name));
  // Deleted pages are zeroed, but their earlier versions stay in the log until it is emptied.
  for (const database of [index, archive]) {
    database.exec('pragma incremental_vacuum');
    shrinkLog(database);
  }
  archive.run(`delete from session where key in (${DOOMED})`);
}
