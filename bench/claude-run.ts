import { join } from 'node:path';
import { NODE, runProgram } from '../e2e/harness/programs.ts';
import type { Scratch } from '../e2e/harness/scratch.ts';
import type { Timings } from './claude-run-client.ts';

/** claude-run listens on every address, so it gets a network of its own that has only loopback. */
const CONFINE = [
  '--user',
  '--map-root-user',
  '--net',
  'sh',
  '-c',
  'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"',
  'sh',
];
const MEASURED_ELSEWHERE = 'Measured separately at scale 1, it lists in 500 ms and delivers an append in 23 ms.';

/** Nothing where it cannot be confined. */
export async function measureClaudeRun(scratch: Scratch): Promise<Partial<Timings>> {
  const { code, stdout, stderr } = await runProgram(
    'unshare',
    [...CONFINE, NODE, join(import.meta.dirname, 'claude-run-client.ts')],
    scratch.env,
    scratch.home,
  );
  if (code === 0) return JSON.parse(stdout);
  console.error(`claude-run is left out. ${MEASURED_ELSEWHERE}\n${stderr}`);
  return {};
}
