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

export function getFile({ archive }: Library, id: number): ArchivedFile | undefined {
  return archive.get(`${SELECT} where id = ?`, id);
}

/** Oldest revision first, here and below. */
export function revisionsOf({ archive }: Library, store: number, path: string): ArchivedFile[] {
  return archive.all(`${SELECT} where store = ? and path = ? order by id`, store, path);
}

/** The file at `path`, or everything under it; the empty path is the whole store. */
export function filesUnder(library: Library, store: number, path: string): ArchivedFile[] {
  if (path === '') return library.archive.all(`${SELECT} where store = ? order by id`, store);
  // '0' is the character after '/'.
  const sql = `${SELECT} where store = ? and path > ? and path < ? order by id`;
  return [
    ...revisionsOf(library, store, path),
    ...library.archive.all<ArchivedFile>(sql, store, `${path}/`, `${path}0`),
  ];
}

/** With `name`, only the files of that name, in whichever project folder. */
export function filesOfSession({ archive }: Library, session: number, name?: string): ArchivedFile[] {
  return name === undefined
    ? archive.all(`${SELECT} where session = ? order by id`, session)
    : archive.all(`${SELECT} where session = ? and name = ? order by id`, session, name);
}

export function transcriptFiles({ archive }: Library, session?: number): ArchivedFile[] {
  return session === undefined
    ? archive.all(`${SELECT} where role = 'transcript' order by id`)
    : archive.all(`${SELECT} where session = ? and role = 'transcript' order by id`, session);
}

/** Files of this name in any session of a store. A fork uses the sidecars of the session it came from. */
export function filesNamed({ archive }: Library, store: number, name: string): ArchivedFile[] {
  return archive.all(`${SELECT} where name = ? and +store = ? order by id`, name, store);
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

export function keptBytes({ archive }: Library): number {
  return archive.get<{ bytes: number }>('select total(size) as bytes from file')?.bytes ?? 0;
}

/** Compressed bytes in the archive, by session. */
export function storedBytesBySession({ archive }: Library): Map<number, number> {
  const sql =
    'select session, total(length(data)) as bytes from block join file on file.id = block.file group by session';
  return new Map(archive.all<{ session: number; bytes: number }>(sql).map(({ session, bytes }) => [session, bytes]));
}
