import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import startWorker from './pack-worker.ts?nodeWorker';
import type { Job, Result } from './pack.ts';

export interface PackPool {
  size: number;
  pack(jobs: Job[]): Promise<Result[]>;
  close(): void;
}

/** Beyond this, the one thread that writes is the limit. */
const MAX_WORKERS = 4;

export function createPackPool(): PackPool {
  const size = Math.min(MAX_WORKERS, availableParallelism());
  const members = Array.from({ length: size }, startMember);
  return {
    size,
    pack(jobs) {
      const member = members.reduce((least, other) => (other.waiting.length < least.waiting.length ? other : least));
      return new Promise((resolve, reject) => {
        if (member.failure) return reject(member.failure);
        member.waiting.push({ resolve, reject });
        member.worker.postMessage(jobs, []);
      });
    },
    close() {
      for (const { worker } of members) void worker.terminate();
    },
  };
}

interface Member {
  worker: Worker;
  waiting: { resolve: (results: Result[]) => void; reject: (error: Error) => void }[];
  failure: Error | null;
}

function startMember(): Member {
  const worker = startWorker({ resourceLimits: { maxYoungGenerationSizeMb: 32 } });
  const member: Member = { worker, waiting: [], failure: null };
  worker.on('message', (results: Result[]) => member.waiting.shift()?.resolve(results));
  worker.on('error', (error: Error) => {
    member.failure = error;
    for (const { reject } of member.waiting.splice(0)) reject(error);
  });
  return member;
}
