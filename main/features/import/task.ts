import type { StoreRow } from '../../library/stores.ts';

/** A path of a store whose archive or index is behind. It takes one step or several. */
export interface Task {
  store: StoreRow;
  path: string;
  /** Estimated bytes still to do. */
  bytes: number;
  modifiedAt: number;
  /** Prompted by the watcher: speed counts, and the next scan checks the rest. */
  hinted: boolean;
  /** The file's signature at the previous step. */
  trusted: string | null;
}

/** The most that one job reads, which bounds memory and the length of a transaction. */
export const STEP_BYTES = 8 * 1024 * 1024;
/** Less than this is imported sooner on one thread than workers can start. */
export const BULK_BYTES = 2 * STEP_BYTES;

export const totalBytesOf = (tasks: Task[]): number => tasks.reduce((sum, task) => sum + task.bytes, 0);
