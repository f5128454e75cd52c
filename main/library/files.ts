import { pagesOf, type SqlValue } from './database.ts';
import type { Library } from './library.ts';

/** `spill` is the full text of an oversized tool result; `sidecar` is any other file in a session's folder. */
export type FileRole = 'transcript' | 'subagent' | 'spill' | 'sidecar' | 'plan';

/** One revision of a file. */
export interface ArchivedFile {
  id: number;
  store: number;
  /** From the store's root, with forward slashes. */
  path: string;
  session: number | null;
  role: FileRole;
  size: number;
  modifiedAt: number;
  signature: string | null;
  verified: number;
  goneAt: number | null;
}

const SELECT = `select id, store, path, session, role, size, modified_at as modifiedAt, signature, verified,
  gone_at as goneAt from file`;

/** Oldest revision first. Setting up an `order by` takes SQLite ten times as long as finding a few rows. */
function filesWhere({ archive }: Library, condition: string, ...values: SqlValue[]): ArchivedFile[] {
  return archive.all<ArchivedFile>(`${SELECT} where ${condition}`, ...values).toSorted((a, b) => a.id - b.id);
}

export function getFile(library: Library, id: number): ArchivedFile | undefined {
  return filesWhere(library, 'id = ?', id)[0];
}

export function revisionsOf(library: Library, store: number, path: string): ArchivedFile[] {
  return filesWhere(library, 'store = ? and path = ?', store, path);
}

export function isWhollyArchived({ archive }: Library, store: number, path: string): boolean {
  return (
    archive.get('select 1 from file where store = ? and path = ? and signature is not null', store, path) !== undefined
  );
}

/** The file at `path`, or everything under it. The empty path is the whole store, which comes a page at a time. */
export function pagesOfFilesUnder(library: Library, store: number, path: string): Iterable<ArchivedFile[]> {
  if (path === '')
    return pagesOf((after, limit) =>
      filesWhere(library, '+store = ? and id > ? order by id limit ?', store, after, limit),
    );
  return [[...revisionsOf(library, store, path), ...filesStartingWith(library, store, `${path}/`)]];
}

export function filesStartingWith(library: Library, store: number, prefix: string): ArchivedFile[] {
  return filesWhere(library, 'store = ? and path > ? and path < ?', store, prefix, `${prefix}\u{10ffff}`);
}

/** With `name`, only the files of that name, in whichever project folder. */
export function filesOfSession(library: Library, session: number, name?: string): ArchivedFile[] {
  return name === undefined
    ? filesWhere(library, 'session = ?', session)
    : filesWhere(library, 'session = ? and name = ?', session, name);
}

/** Found by name, since a session can have many thousands of other files. */
export function transcriptFiles(library: Library, session: number): ArchivedFile[] {
  const name = `(select id || '.jsonl' from session where key = ?)`;
  return filesWhere(library, `session = ? and name = ${name} and role = 'transcript'`, session, session);
}

/** Files of this name in any session of a store. A fork uses the sidecars of the session it came from. */
export function filesNamed(library: Library, store: number, name: string): ArchivedFile[] {
  return filesWhere(library, 'name = ? and +store = ?', name, store);
}

export function insertFile({ archive }: Library, file: Omit<ArchivedFile, 'id' | 'goneAt'>): number {
  return archive.run(
    'insert into file (store, path, session, role, size, modified_at, signature, verified) values (?, ?, ?, ?, ?, ?, ?, ?)',
    file.store,
    file.path,
    file.session,
    file.role,
    file.size,
    file.modifiedAt,
    file.signature,
    file.verified,
  );
}

export function updateFile({ archive }: Library, id: number, file: Omit<ArchivedFile, 'id' | 'goneAt'>): void {
  archive.run(
    `update file set path = ?, session = ?, size = ?, modified_at = ?, signature = ?, verified = ?, gone_at = null
     where id = ?`,
    file.path,
    file.session,
    file.size,
    file.modifiedAt,
    file.signature,
    file.verified,
    id,
  );
}

export function markGone({ archive }: Library, id: number): void {
  archive.run('update file set gone_at = ? where id = ? and gone_at is null', Date.now(), id);
}

export function markPresent({ archive }: Library, id: number): void {
  archive.run('update file set gone_at = null where id = ?', id);
}

/** One left behind would count as the latest at its path. */
export function moveRevisions({ archive }: Library, { store, path }: ArchivedFile, to: string): void {
  archive.run('update file set path = ? where store = ? and path = ?', to, store, path);
}

export function keptBytes({ archive }: Library): number {
  return archive.get<{ bytes: number }>('select total(size) as bytes from file')?.bytes ?? 0;
}

/** The compressed size of every block that belongs to a session. */
export function pagesOfBlockSizes({ archive }: Library): Iterable<{ id: number; session: number; bytes: number }[]> {
  const sql = `select block.id, session, length(data) as bytes from block join file on file.id = block.file
    where block.id > ? and session is not null order by block.id limit ?`;
  return pagesOf((after, limit) => archive.all(sql, after, limit));
}
