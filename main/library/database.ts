import { closeSync, openSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { errorCode } from '../../contract/errors.ts';

export type SqlValue = string | number | Uint8Array | null;

/** One SQLite file. Statements are prepared once and kept. */
export interface Database {
  all<Row>(sql: string, ...values: SqlValue[]): Row[];
  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined;
  /** Returns the id of the row inserted, if one was. */
  run(sql: string, ...values: SqlValue[]): number;
  exec(sql: string): void;
  /** Runs `work` in one transaction that holds the write lock from its start. */
  write<Result>(work: () => Result): Result;
  /** Like `write`, but it waits for no other writer. Returns whether `work` was run. */
  writeIfFree(work: () => void): boolean;
  /** Runs queries that write nothing in one transaction, which spares each its own lock. */
  read<Result>(work: () => Result): Result;
  close(): void;
}

type Transaction = Record<'immediate' | 'deferred', Database['write']>;

const BUSY_TIMEOUT_MS = 30_000;

export function connect(path: string, timeout = BUSY_TIMEOUT_MS): Database {
  createPrivately(path);
  const sqlite = new Sqlite(path, { timeout });
  const statements = new Map<string, Sqlite.Statement>();
  const prepare = <Row>(sql: string): Sqlite.Statement<SqlValue[], Row> =>
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- only the caller knows its query's columns
    statements.getOrInsertComputed(sql, () => sqlite.prepare(sql)) as Sqlite.Statement<SqlValue[], Row>;
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- it returns what `work` does
  const transaction = sqlite.transaction((work: () => unknown) => work()) as Transaction;
  return {
    all: <Row>(sql: string, ...values: SqlValue[]) => prepare<Row>(sql).all(...values),
    get: <Row>(sql: string, ...values: SqlValue[]) => prepare<Row>(sql).get(...values),
    run: (sql, ...values) => Number(prepare(sql).run(...values).lastInsertRowid),
    exec: (sql) => void sqlite.exec(sql),
    write: (work) => transaction.immediate(work),
    writeIfFree(work) {
      sqlite.exec('pragma busy_timeout = 0');
      try {
        transaction.immediate(work);
        return true;
      } catch (error) {
        if (errorCode(error) === 'SQLITE_BUSY') return false;
        throw error;
      } finally {
        sqlite.exec(`pragma busy_timeout = ${timeout}`);
      }
    },
    read: (work) => transaction.deferred(work),
    close: () => void sqlite.close(),
  };
}

/** SQLite gives its side files the mode of the database. */
function createPrivately(path: string): void {
  try {
    // Only a new file may be opened here: closing any descriptor of a file drops this process's locks on it.
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
}

export function configure(database: Database, durability: 'full' | 'normal', pageBytes: number): void {
  // Both settings only take on an empty file, and setting them later would wait for the write lock.
  if (formatVersion(database) === 0) database.exec(`pragma page_size = ${pageBytes}; pragma auto_vacuum = incremental`);
  database.exec(`
    pragma journal_mode = wal;
    pragma synchronous = ${durability};
    pragma secure_delete = on;
    pragma foreign_keys = on;
    pragma cache_size = -4000;
  `);
}

/** Keeps others out until it is closed. False if one has it open: replacing the file would then lose what that one writes. */
export function claim(database: Database): boolean {
  try {
    database.exec('pragma busy_timeout = 1000; pragma locking_mode = exclusive; begin exclusive; commit');
    return true;
  } catch (error) {
    if (errorCode(error).startsWith('SQLITE_BUSY')) return false;
    throw error;
  }
}

export function deleteDatabase(path: string): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
}

/** The log is left at its full length during an import, since growing a file again is slow. */
export function shrinkLog(database: Database): void {
  database.exec('pragma wal_checkpoint(truncate)');
}

export function formatVersion(database: Database): number {
  return database.get<{ user_version: number }>('pragma user_version')?.user_version ?? 0;
}

const PAGE_ROWS = 500;

/** Reads many rows in order of id, a page at a time, so that the caller can let other work in. */
export function* pagesOf<Row extends { id: number }>(
  read: (afterId: number, limit: number) => Row[],
): Generator<Row[]> {
  for (let after: number | undefined = 0; after !== undefined;) {
    const page = read(after, PAGE_ROWS);
    yield page;
    after = page[PAGE_ROWS - 1]?.id;
  }
}
