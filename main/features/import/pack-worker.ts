import { constants, getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { buffersOf, createPacker, type Job } from './pack.ts';

// The window comes before an import. Only on Linux has each thread a priority of its own.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const pack = createPacker();

parentPort?.on('message', (jobs: Job[]) => {
  const results = jobs.map(pack);
  parentPort?.postMessage(results, results.flatMap(buffersOf));
});
