import { setImmediate } from 'node:timers/promises';
import { requestCheck } from '../../library/damage.ts';
import type { Library } from '../../library/library.ts';
import { commitSteps, type DoneStep } from './commit-steps.ts';
import { createPackPool, type PackPool } from './pack-pool.ts';
import { createPacker, STEP_BYTES } from './pack.ts';
import { planStep } from './plan-step.ts';
import type { Task } from './task.ts';

export interface QueueListener {
  /** A batch of about this many bytes was committed. */
  onProgress(bytes: number): void;
  /** A task ended: with the cause if its file could not be read, else null. */
  onOutcome(task: Task, cause: string | null): void;
}

export interface TaskQueue {
  /** Resolves when these tasks are done. Urgent ones go ahead of a long import. */
  run(tasks: Task[], urgent: boolean): Promise<void>;
}

interface Ticket {
  task: Task;
  urgent: boolean;
  done: PromiseWithResolvers<void>;
}

/** Less than this is done sooner on this thread than workers can start. */
export const BULK_BYTES = 2 * STEP_BYTES;
const MAX_BATCH_FILES = 256;

export function createTaskQueue(library: Library, listener: QueueListener): TaskQueue {
  const packHere = createPacker();
  const waiting: Ticket[] = [];
  const busyPaths = new Set<string>();
  let pool: PackPool | null = null;
  let batches = 0;

  const pathKey = ({ task }: Ticket): string => `${task.store.id}/${task.path}`;

  function takeBatch(): Ticket[] {
    const batch: Ticket[] = [];
    // Two batches a worker keep it busy while this thread commits.
    const hasRoom = batches < (pool ? 2 * pool.size : 1);
    for (let index = 0, bytes = 0; bytes < STEP_BYTES && batch.length < MAX_BATCH_FILES;) {
      const ticket = waiting[index];
      if (!ticket || (!ticket.urgent && (!hasRoom || batch[0]?.urgent))) break;
      if (busyPaths.has(pathKey(ticket))) index++;
      else {
        busyPaths.add(pathKey(ticket));
        batch.push(...waiting.splice(index, 1));
        bytes += ticket.task.bytes;
      }
    }
    return batch;
  }

  function pump(): void {
    for (let batch = takeBatch(); batch.length > 0; batch = takeBatch()) void runBatch(batch);
    if (batches > 0) return;
    pool?.close();
    pool = null;
  }

  async function runBatch(batch: Ticket[]): Promise<void> {
    batches++;
    try {
      // Lets hints and requests in between batches.
      await setImmediate();
      const steps = library.read(() => batch.flatMap(({ task }) => planStep(library, task) ?? []));
      const jobs = steps.map((step) => step.job);
      const results = pool && !batch[0]?.urgent ? await pool.pack(jobs) : jobs.map(packHere);
      const done = steps.map((step, index): DoneStep => ({ ...step, result: results[index] ?? { kind: 'gone' } }));
      settle(batch, done, done.length === 0 ? new Set() : commitSteps(library, done));
    } catch (error) {
      for (const { done } of batch) done.reject(error);
    }
    for (const ticket of batch) busyPaths.delete(pathKey(ticket));
    batches--;
    pump();
  }

  function settle(batch: Ticket[], steps: DoneStep[], unfinished: Set<DoneStep>): void {
    const stepOf = new Map(steps.map((step) => [step.task, step]));
    let progress = 0;
    for (const ticket of batch) {
      const { task } = ticket;
      const step = stepOf.get(task);
      const goesOn = step !== undefined && unfinished.has(step);
      const bytes = goesOn ? Math.min(task.bytes, STEP_BYTES) : task.bytes;
      task.bytes -= bytes;
      progress += bytes;
      if (goesOn) {
        task.trusted = step.result.kind === 'read' && step.result.verified ? step.result.signature : null;
        waiting.splice(ticket.urgent ? 0 : waiting.findLastIndex((other) => other.urgent) + 1, 0, ticket);
      } else {
        if (step?.result.kind === 'failed' && step.result.isDamage) requestCheck(library.folder);
        listener.onOutcome(task, step?.result.kind === 'failed' ? step.result.cause : null);
        ticket.done.resolve();
      }
    }
    listener.onProgress(progress);
  }

  return {
    async run(tasks, urgent) {
      const tickets = tasks.map((task) => ({ task, urgent, done: Promise.withResolvers<void>() }));
      if (!urgent && tasks.reduce((sum, task) => sum + task.bytes, 0) > BULK_BYTES) pool ??= createPackPool();
      for (const ticket of tickets) waiting[urgent ? 'unshift' : 'push'](ticket);
      pump();
      // Waits for all, since the caller's lease must outlast every batch.
      const outcomes = await Promise.allSettled(tickets.map((ticket) => ticket.done.promise));
      const failure = outcomes.find((outcome) => outcome.status === 'rejected');
      if (failure) throw failure.reason;
    },
  };
}
