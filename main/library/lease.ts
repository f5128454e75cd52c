import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { errorCode } from '../../contract/errors.ts';
import { connect, type Database } from './database.ts';
import type { Library } from './library.ts';

const RETRY_MS = 5;

export interface Lease {
  /** Runs `work` once no other importer is at work. Calls on one lease share it. */
  hold<Result>(work: () => Promise<Result> | Result): Promise<Result>;
  close(): void;
}

/** The right to import. It is a lock on a file, so it dies with its process. */
export function createLease(library: Library): Lease {
  const lock = connect(join(library.folder, 'import.lock'), 0);
  let holders = 0;
  let acquired = Promise.resolve();
  let held = false;
  const acquire = async (): Promise<void> => {
    while (!(held = tryLock(lock))) await setTimeout(RETRY_MS);
  };
  return {
    async hold(work) {
      if (holders++ === 0) acquired = acquire();
      try {
        await acquired;
        return await work();
      } finally {
        if (--holders === 0 && held) lock.exec('rollback');
      }
    },
    close: () => lock.close(),
  };
}

function tryLock(lock: Database): boolean {
  try {
    lock.exec('pragma journal_mode = memory; begin immediate');
    return true;
  } catch (error) {
    if (errorCode(error) === 'SQLITE_BUSY') return false;
    throw error;
  }
}
