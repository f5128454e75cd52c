import { promises, rmSync } from 'node:fs';

const WHOLLY = { recursive: true, force: true };
const inUse = new Set<string>();
let signals: NodeJS.Signals[] = [];

/** A process that exits reaches no `finally`. */
function removeAll(): void {
  for (const path of inUse) rmSync(path, WHOLLY);
}

process.on('exit', removeAll);

function endBy(signal: NodeJS.Signals): void {
  removeAll();
  process.kill(process.pid, signal);
}

/** For a command, whose signals are its own. They are caught only while there is something to remove. */
export function removeTemporariesOnSignals(): void {
  signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
}

/** Whatever is at `path` is removed once `work` ends, or the process exits. */
export async function withTemporary<Result>(path: string, work: (path: string) => Promise<Result>): Promise<Result> {
  inUse.add(path);
  for (const signal of signals) process.once(signal, endBy);
  try {
    return await work(path);
  } finally {
    await promises.rm(path, WHOLLY);
    for (const signal of signals) process.off(signal, endBy);
    inUse.delete(path);
  }
}

export async function inTemporaryFolder<Result>(
  prefix: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  return withTemporary(await promises.mkdtemp(prefix), work);
}
