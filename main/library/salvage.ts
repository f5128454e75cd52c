import { closeSync, constants, copyFileSync, existsSync, openSync, readFileSync, statSync, writeSync } from 'node:fs';
import { errorCode } from '../../contract/errors.ts';
import { type Block, blockBytes } from './blocks.ts';
import { connect, type Database, deleteDatabase, type SqlValue } from './database.ts';
import { ARCHIVE_PAGE_BYTES, openArchive } from './open-archive.ts';

type Row = Record<string, SqlValue> & { rowid: number };

/** Parents before the rows that refer to them. */
const TABLES = [
  'store',
  'session',
  'file',
  'annotation',
  'draft',
  'setting',
  'known_directory',
  'forgotten_session',
  'excluded_folder',
];
const PAGE_COUNT_OFFSET = 28;
/** After this many unreadable row ids in a run, the rest of a table is given up. */
const MAX_MISSES = 200_000;

/** Writes a new archive at `to` with every row and block of `from` that can still be read. `from` is not changed. */
export function salvage(from: string, to: string): void {
  const copy = `${to}.source`;
  deleteDatabase(copy);
  for (const suffix of ['', '-wal'])
    if (existsSync(from + suffix)) copyFileSync(from + suffix, copy + suffix, constants.COPYFILE_FICLONE);
  openArchive(to).close();
  if (!hasSchema(copy)) graftSchema(copy, to);

  const [source, target] = [connect(copy), openArchive(to)];
  try {
    target.exec('pragma foreign_keys = off');
    target.write(() => {
      for (const table of TABLES) copyTable(source, target, table);
      copyBlocks(source, target);
      // A session or store whose own row was lost is rebuilt from the paths of its files.
      target.exec(`
        insert or ignore into store select distinct store, 'lost store ' || store, 0 from file;
        insert or ignore into session select session, store, substr(name, 1, length(name) - 6) from file where role = 'transcript';
        update file set session = null where session not in (select key from session);
      `);
    });
  } finally {
    for (const database of [source, target]) database.close();
    deleteDatabase(copy);
  }
}

function hasSchema(path: string): boolean {
  const database = connect(path);
  try {
    return database.get('select count(*) from sqlite_schema') !== undefined;
  } catch {
    return false;
  } finally {
    database.close();
  }
}

/** Every archive of one format has the same first page, but for its length, so a sound one can stand in. */
function graftSchema(path: string, soundArchive: string): void {
  const page = readFileSync(soundArchive).subarray(0, ARCHIVE_PAGE_BYTES);
  page.writeUInt32BE(Math.floor(statSync(path).size / ARCHIVE_PAGE_BYTES), PAGE_COUNT_OFFSET);
  const descriptor = openSync(path, 'r+');
  writeSync(descriptor, page, 0, ARCHIVE_PAGE_BYTES, 0);
  closeSync(descriptor);
}

/** Steps over the rows that cannot be read. */
function* readableRows(source: Database, table: string, columns: string): Generator<Row> {
  for (let after = 0, misses = 0; misses < MAX_MISSES;) {
    let row: Row | undefined;
    try {
      row = source.get<Row>(
        `select rowid as rowid, ${columns} from ${table} where rowid > ? order by rowid limit 1`,
        after,
      );
    } catch {
      [after, misses] = [after + 1, misses + 1];
      continue;
    }
    if (row === undefined) return;
    [after, misses] = [Math.max(after + 1, row.rowid), 0];
    yield row;
  }
}

/** Such a row stays only in the archive that is set aside. Any other failure, such as a full disk, stops the repair. */
const isBadRow = (error: unknown): boolean => /^(SQLITE_(CONSTRAINT|MISMATCH)|archive-damaged)/.test(errorCode(error));

function copyTable(source: Database, target: Database, table: string): void {
  const columns = target.all<{ name: string }>('select name from pragma_table_info(?)', table).map(({ name }) => name);
  for (const row of readableRows(source, table, columns.join())) {
    try {
      target.run(
        `insert into ${table} (${columns.join()}) values (${columns.map(() => '?').join()})`,
        ...columns.map((name) => row[name] ?? null),
      );
    } catch (error) {
      if (!isBadRow(error)) throw error;
    }
  }
}

/** Blocks hold whole lines, so those on either side of a lost one are simply joined. */
function copyBlocks(source: Database, target: Database): void {
  for (const row of readableRows(source, 'block', 'file, offset, size, checksum, open, data')) {
    const { file = 0, data } = row;
    const block: Block = {
      offset: Number(row.offset),
      size: Number(row.size),
      checksum: Number(row.checksum),
      open: Number(row.open),
      data: data instanceof Uint8Array ? data : new Uint8Array(),
    };
    try {
      target.run(
        'insert into block values (null, ?, ?, ?, ?, ?, ?)',
        file,
        block.offset,
        blockBytes(block).length,
        block.checksum,
        block.open,
        block.data,
      );
    } catch (error) {
      if (!isBadRow(error)) throw error;
    }
  }
  target.exec(`
    insert into store select 0, 'lost files', 0 where exists (select 1 from block where file not in (select id from file));
    insert into session (store, id) select distinct 0, 'recovered-' || file from block where file not in (select id from file);
    insert into file (id, store, path, session, role, size, modified_at, verified, gone_at)
      select substr(id, 11), 0, 'projects/recovered/' || id || '.jsonl', key, 'transcript', 0, 0, 1, unixepoch() * 1000 from session where store = 0
      on conflict do nothing;
    update block set offset = placed.offset
      from (select id, sum(size) over (partition by file order by offset) - size as offset from block) placed
      where placed.id = block.id and placed.offset != block.offset;
    update file set signature = null, size = (select total(size) from block where file = file.id)
      where size != (select total(size) from block where file = file.id);
  `);
}
