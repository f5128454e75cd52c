import { setImmediate } from 'node:timers/promises';
import { requestCheck } from '../../library/damage.ts';
import type { Library } from '../../library/library.ts';
import { commitSteps, type DoneStep } from './commit-steps.ts';
import { createPackPool, type PackPool } from './pack-pool.ts';
import { buffersOf, createPacker } from './pack.ts';
import { planStep } from './plan-step.ts';
import { BULK_BYTES, STEP_BYTES, type Task, totalBytesOf } from './task.ts';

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
  /** With the error if the library could not be written. */
  end: (task: Task, error?: unknown) => void;
}

const MAX_BATCH_FILES = 256;

const pathKey = ({ task }: Ticket): string => `${task.store.id}/${task.path}`;

export function createTaskQueue(library: Library, listener: QueueListener): TaskQueue {
  const packHere = createPacker();
  /** The next ticket is the last, since taking from the front of a long array moves all the rest. */
  const lanes: Record<'urgent' | 'bulk', Ticket[]> = { urgent: [], bulk: [] };
  const busyPaths = new Set<string>();
  let pool: PackPool | null = null;
  let batches = 0;

  function takeBatch(lane: Ticket[]): Ticket[] {
    const batch: Ticket[] = [];
    for (let index = lane.length - 1, bytes = 0; bytes < STEP_BYTES && batch.length < MAX_BATCH_FILES; index--) {
      const ticket = lane[index];
      if (!ticket) break;
      if (busyPaths.has(pathKey(ticket))) continue;
      busyPaths.add(pathKey(ticket));
      batch.push(...lane.splice(index, 1));
      bytes += ticket.task.bytes;
    }
    return batch;
  }

  function pump(): void {
    for (let batch; (batch = takeBatch(lanes.urgent)).length > 0;) void runBatch(batch, 'urgent');
    // Two batches a worker keep it busy while this thread commits.
    const room = pool ? 2 * pool.size : 1;
    // oxlint-disable-next-line no-unmodified-loop-condition -- `runBatch` counts them
    for (let batch; batches < room && (batch = takeBatch(lanes.bulk)).length > 0;) void runBatch(batch, 'bulk');
    if (batches > 0) return;
    pool?.close();
    pool = null;
  }

  async function runBatch(batch: Ticket[], lane: keyof typeof lanes): Promise<void> {
    batches++;
    try {
      // Lets hints and requests in between batches.
      await setImmediate();
      const steps = library.read(() => batch.flatMap(({ task }) => planStep(library, task) ?? []));
      const jobs = steps.map((step) => step.job);
      const results = pool && lane === 'bulk' ? await pool.pack(jobs) : jobs.map(packHere);
      const done = steps.map((step, index): DoneStep => ({ ...step, result: results[index] ?? { kind: 'gone' } }));
      settle(batch, lanes[lane], done, done.length === 0 ? new Set() : commitSteps(library, done));
      // Left to the collector, these would set off a full collection of this thread's heap twice a second.
      for (const buffer of results.flatMap(buffersOf)) buffer.transfer(0);
    } catch (error) {
      for (const { task, end } of batch) end(task, error);
    }
    for (const ticket of batch) busyPaths.delete(pathKey(ticket));
    batches--;
    pump();
  }

  function settle(batch: Ticket[], lane: Ticket[], steps: DoneStep[], unfinished: Set<DoneStep>): void {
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
        lane.push(ticket);
      } else {
        if (step?.result.kind === 'failed' && step.result.isDamage) requestCheck(library.folder);
        listener.onOutcome(task, step?.result.kind === 'failed' ? step.result.cause : null);
        ticket.end(task);
      }
    }
    listener.onProgress(progress);
  }

  return {
    async run(tasks, urgent) {
      if (tasks.length === 0) return;
      const open = new Set(tasks);
      const errors: unknown[] = [];
      const { promise, resolve } = Promise.withResolvers<void>();
      // Waits for all, even after a failure, since the caller's lease must outlast every batch.
      const end = (task: Task, error?: unknown): void => {
        if (error !== undefined) errors.push(error);
        if (open.delete(task) && open.size === 0) resolve();
      };
      const tickets = tasks.toReversed().map((task) => ({ task, end }));
      if (urgent) lanes.urgent = [...lanes.urgent, ...tickets];
      else lanes.bulk = [...tickets, ...lanes.bulk];
      if (!urgent && totalBytesOf(tasks) > BULK_BYTES) pool ??= createPackPool();
      pump();
      await promise;
      if (errors.length > 0) throw errors[0];
    },
  };
}
