import type { highlight, Token } from '../../../../contract/highlight.ts';
import { callsTo } from '../../../../contract/thread-channel.ts';
import startWorker from './highlight-worker.ts?nodeWorker';

/** A new thread must compile its grammars again, so one is kept from a preview to the next. */
const KEPT_MS = 30_000;

let current: ReturnType<typeof startThread> | undefined;

function startThread() {
  const worker = startWorker({});
  const remote = callsTo<{ highlight: typeof highlight }>(worker);
  const thread = { worker, remote, calls: 0, rest: setTimeout(endIfIdle, KEPT_MS).unref() };
  function endIfIdle(): void {
    if (thread.calls > 0) return;
    remote.$close();
    void worker.terminate();
  }
  return thread;
}

/** Highlights on another thread: one block of code can take hundreds of milliseconds, and cannot be paused. */
export async function highlightApart(code: string, hint: string): Promise<Token[][] | null> {
  if (hint === '') return null;
  const thread = current?.remote.$closed === false ? current : (current = startThread());
  // Only a thread at work may keep a command from ending.
  if (thread.calls++ === 0) thread.worker.ref();
  try {
    return await thread.remote.highlight(code, hint);
  } finally {
    if (--thread.calls === 0) thread.worker.unref();
    thread.rest.refresh();
  }
}
