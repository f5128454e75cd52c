import type { Library } from '../../library/library.ts';
import { markChanged } from '../../library/session-states.ts';

const RETRY_MS = 20;

/** Marks sessions as changed without waiting for an import, which can hold the index for a second. */
export interface ChangeMarks {
  /** False if the marks have to wait. */
  add(keys: number[]): boolean;
  /** Sets those that are still waiting, however long that takes. */
  flush(): void;
}

export function createChangeMarks(library: Library): ChangeMarks {
  let waiting: number[] = [];
  let retry: NodeJS.Timeout | undefined;

  function takeWaiting(): number[] {
    clearTimeout(retry);
    return waiting.splice(0);
  }

  function add(keys: number[]): boolean {
    const all = [...takeWaiting(), ...keys];
    if (library.index.writeIfFree(() => markChanged(library, all))) return true;
    waiting = all;
    retry = setTimeout(() => {
      try {
        add([]);
      } catch {
        // The import meets the same fault, and reports it.
      }
    }, RETRY_MS);
    return false;
  }

  return {
    add,
    flush() {
      if (waiting.length > 0) markChanged(library, takeWaiting());
    },
  };
}
