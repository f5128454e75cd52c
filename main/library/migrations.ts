export interface Migration {
  name: string;
  sql: string;
}

/** The archive's format version is the number of these applied. Add to the end; never change a released one. */
export const migrations: Migration[] = [
  {
    name: 'keep raw bytes',
    sql: `
      create table identity (id text not null) strict;
      insert into identity values (lower(hex(randomblob(16))));

      create table store (
        id integer primary key autoincrement,
        path text not null unique,
        watched integer not null
      ) strict;

      create table session (
        key integer primary key autoincrement,
        store integer not null references store,
        id text not null,
        unique (store, id)
      ) strict;

      -- One revision of one file. A later revision of the same path has a higher id.
      create table file (
        id integer primary key autoincrement,
        store integer not null references store,
        path text not null,
        session integer references session,
        role text not null,
        size integer not null,
        modified_at real not null,
        -- The stat of the file when all of it was kept; null while part is still to be read.
        signature text,
        -- 0 when an append to a large file was taken after checking only samples of what came before.
        verified integer not null,
        -- When this revision was first missed in the store; null while it is there.
        gone_at integer,
        -- The last part of the path.
        name text as (substr(path, length(rtrim(path, replace(path, '/', ''))) + 1))
      ) strict;
      create index file_by_path on file (store, path);
      create index file_by_session on file (session, name);
      create index file_by_name on file (name);

      create table block (
        id integer primary key,
        file integer not null references file on delete cascade,
        offset integer not null,
        size integer not null,
        checksum integer not null,
        -- 1 for a last line that has no newline yet.
        open integer not null,
        data blob not null
      ) strict;
      create index block_by_file on block (file, offset, size, checksum, open);

      -- What the user set, and what only Reprise knows, as one JSON object.
      create table annotation (session integer primary key references session on delete cascade, data text not null) strict;
      create table draft (session integer primary key references session on delete cascade, data text not null) strict;
      create table setting (name text primary key, value text not null) strict;

      -- Outlives the directory, so that a removed worktree stays under its repository.
      create table known_directory (path text primary key, worktree text not null, repository text not null) strict;

      create table forgotten_session (
        store integer not null references store,
        id text not null,
        primary key (store, id)
      ) strict;

      create table excluded_folder (
        store integer not null references store,
        folder text not null,
        primary key (store, folder)
      ) strict;
    `,
  },
];
