import type { Library } from './library.ts';

export interface SessionIdentity {
  key: number;
  store: number;
  id: string;
}

export function findSessionKey({ archive }: Library, store: number, id: string): number | undefined {
  return archive.get<{ key: number }>('select key from session where store = ? and id = ?', store, id)?.key;
}

/** In every store, whatever the id's case. */
export function keysWithId({ archive }: Library, id: string): number[] {
  return archive.all<{ key: number }>('select key from session where id = ? collate nocase', id).map((row) => row.key);
}

export function ensureSessionKey(library: Library, store: number, id: string): number {
  return (
    findSessionKey(library, store, id) ??
    library.archive.run('insert into session (store, id) values (?, ?)', store, id)
  );
}

export function sessionIdentity({ archive }: Library, key: number): SessionIdentity | undefined {
  return archive.get('select key, store, id from session where key = ?', key);
}

export function listSessionKeys({ archive }: Library, afterKey = 0, limit = -1): number[] {
  const sql = 'select key from session where key > ? order by key limit ?';
  return archive.all<{ key: number }>(sql, afterKey, limit).map((row) => row.key);
}
