const BRISK_MS = 1000;
const RESTING_MS = 4000;
const REST_AFTER_MS = 15_000;

export interface Poll {
  /** Call when the user or a CLI does something. */
  stir(): void;
  stop(): void;
}

/** Calls `look` again and again, and less often while nothing happens: waking up costs more than the look. */
export function startPoll(look: () => void): Poll {
  let stirredAt = performance.now();
  let timer: NodeJS.Timeout | undefined;
  let isResting = false;

  function schedule(): void {
    clearTimeout(timer);
    isResting = performance.now() - stirredAt >= REST_AFTER_MS;
    timer = setTimeout(wake, isResting ? RESTING_MS : BRISK_MS);
  }

  function wake(): void {
    schedule();
    look();
  }

  schedule();
  return {
    stir() {
      stirredAt = performance.now();
      if (isResting) schedule();
    },
    stop() {
      isResting = false;
      clearTimeout(timer);
    },
  };
}
