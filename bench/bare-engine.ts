import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../build/runtime.js';
import { ELECTRON, runProgram } from '../e2e/harness/programs.ts';
import { type Scratch, writeFile } from '../e2e/harness/scratch.ts';

/** Stands in for the main process and a window, and prints the time at which it has been sent enough sessions. */
const HOST = `const { EventEmitter } = require('node:events');
  const [engine, enough] = process.argv.slice(2);
  const keys = new Set();
  function postMessage({ a: [event] }) {
    for (const { key } of event.sessions ?? []) keys.add(key);
    if (keys.size < enough) return;
    console.log(Date.now());
    process.exit();
  }
  process.parentPort = Object.assign(new EventEmitter(), { postMessage() {} });
  require(engine);
  process.parentPort.emit('message', { ports: [Object.assign(new EventEmitter(), { start() {}, postMessage })] });`;

/** A first run of the built engine with no window, as the peers are timed: from starting the process to a list. */
export async function timeFirstList(scratch: Scratch, sessions: number): Promise<number> {
  rmSync(scratch.env.REPRISE_HOME ?? '', { recursive: true, force: true });
  const args = [
    writeFile(join(scratch.root, 'host.cjs'), HOST),
    join(projectRoot, 'out/main/engine.cjs'),
    `${sessions}`,
  ];
  const start = Date.now();
  const { stdout } = await runProgram(ELECTRON, args, { ...scratch.env, ELECTRON_RUN_AS_NODE: '1' }, scratch.home);
  return Number(stdout) - start;
}
