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

export const totalBytesOf = (tasks: Task[]): number => tasks.reduce((sum, task) => sum + task.bytes, 0);
