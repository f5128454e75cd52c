import { RepriseError } from '../../contract/errors.ts';
import { isDamage } from './damage.ts';
import { claim, configure, connect, type Database, deleteDatabase, formatVersion } from './database.ts';

/** Raise this whenever the schema, or what import derives from a line, changes: the index is then rebuilt. */
const INDEX_VERSION = 6;
/** A blob leaves part of a page empty, and the index has many. */
const PAGE_BYTES = 4096;

const SCHEMA = `
  create table source (archive text not null) strict;

  create table indexed_file (file integer primary key, size integer not null, facts text) strict;

  -- What was derived from one block. Its facts cover the file from its start to the block's end.
  create table piece (
    id integer primary key,
    file integer not null,
    offset integer not null,
    size integer not null,
    facts text,
    outline blob,
    usage blob
  ) strict;
  create index piece_by_file on piece (file, offset, size);

  create table touch (piece integer primary key references piece on delete cascade, paths text not null) strict;

  create table summary (
    id integer primary key autoincrement,
    piece integer not null references piece on delete cascade,
    leaf real not null,
    text text not null
  ) strict;
  create index summary_by_piece on summary (piece);

  create table chunk (
    id integer primary key autoincrement,
    piece integer not null references piece on delete cascade,
    data blob not null
  ) strict;
  create index chunk_by_piece on chunk (piece);

  -- A chunk's filter waits here until enough of its size have come to make a slab.
  create table loose (
    chunk integer primary key references chunk on delete cascade,
    file integer not null,
    session integer not null,
    kind integer not null,
    size integer not null,
    filter blob not null
  ) strict;
  create index loose_by_size on loose (size);

  create table slab (id integer primary key autoincrement, size integer not null, columns blob not null) strict;
  create table band (key integer primary key, rows blob not null) strict;

  create table session_state (
    key integer primary key,
    -- Rises with every change to any session, so that each process can find what another one changed.
    version integer not null,
    last_activity real,
    summary text,
    summaries_seen integer not null default 0,
    lineage text,
    lineage_due integer not null default 1
  ) strict;
  create index session_by_lineage_due on session_state (key) where lineage_due;

  -- The first lines of each session's trees.
  create table root (id real not null, session integer not null, primary key (id, session)) strict, without rowid;
  create index root_by_session on root (session);

  create index session_by_activity on session_state (last_activity);
  create index session_by_version on session_state (version);
`;

/** Opens the index, starting an empty one if it is damaged, outdated or was made from another archive. */
export function openIndex(path: string, archiveId: string): Database {
  const existing = connect(path);
  try {
    if (formatVersion(existing) === INDEX_VERSION && sourceOf(existing) === archiveId) {
      configure(existing, 'normal', PAGE_BYTES);
      return existing;
    }
    if (!claim(existing)) {
      existing.close();
      throw new RepriseError('failed', 'Another version of Reprise is using the library. Quit it, and try again.');
    }
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  existing.close();
  deleteDatabase(path);

  const index = connect(path);
  configure(index, 'normal', PAGE_BYTES);
  index.write(() => {
    index.exec(`${SCHEMA}; pragma user_version = ${INDEX_VERSION}`);
    index.run('insert into source values (?)', archiveId);
  });
  return index;
}

function sourceOf(index: Database): string | undefined {
  return index.get<{ archive: string }>('select archive from source')?.archive;
}
