/**
 * Returns a function that starts `work`, or has it run once more when it ends. Changes can come faster than answers:
 * asking anew for each would pile up work, and no answer would ever be the latest.
 */
export function oneAtATime(work: () => Promise<unknown>): () => void {
  let isRunning = false;
  let isBehind = false;
  function start(): void {
    isBehind = isRunning;
    if (isRunning) return;
    isRunning = true;
    void work().finally(() => {
      isRunning = false;
      if (isBehind) start();
    });
  }
  return start;
}
