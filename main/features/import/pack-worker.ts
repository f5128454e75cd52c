import { constants, getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { createPacker, type Job, type Result } from './pack.ts';

// The window comes before an import. Only on Linux has each thread a priority of its own.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const pack = createPacker();

function buffersOf(result: Result): ArrayBuffer[] {
  if (!('pieces' in result)) return [];
  const blocks = result.kind === 'read' ? result.blocks.map((block) => block.data) : [];
  const chunks = result.pieces.flatMap((piece) => piece.chunks.flatMap((chunk) => [chunk.data, chunk.filter]));
  return [...blocks, ...chunks].map((bytes) => bytes.buffer).filter((buffer) => buffer instanceof ArrayBuffer);
}

parentPort?.on('message', (jobs: Job[]) => {
  const results = jobs.map(pack);
  parentPort?.postMessage(results, results.flatMap(buffersOf));
});
