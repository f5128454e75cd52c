import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../build/runtime.js';
import { ELECTRON, runProgram } from '../e2e/harness/programs.ts';
import { type Scratch, writeFile } from '../e2e/harness/scratch.ts';

/** Stands in for the main process and a window, and prints when it was sent the last of the list. */
const HOST = `const { EventEmitter } = require('node:events');
  const keys = new Set();
  let listedAt;
  function postMessage({ a: [event] }) {
    for (const { key, imported } of event.sessions ?? [])
      if (!imported && keys.size < keys.add(key).size) listedAt = Date.now();
    if (!event.status?.doneBytes) return;
    console.log(listedAt);
    process.exit();
  }
  process.parentPort = Object.assign(new EventEmitter(), { postMessage() {} });
  require(process.argv[2]);
  process.parentPort.emit('message', { ports: [Object.assign(new EventEmitter(), { start() {}, postMessage })] });`;

/** A first run of the built engine with no window, as the peers are timed: from starting the process to a list. */
export async function timeFirstList(scratch: Scratch): Promise<number> {
  rmSync(scratch.env.REPRISE_HOME ?? '', { recursive: true, force: true });
  const args = [writeFile(join(scratch.root, 'host.cjs'), HOST), join(projectRoot, 'out/main/engine.cjs')];
  const start = Date.now();
  const { stdout } = await runProgram(ELECTRON, args, { ...scratch.env, ELECTRON_RUN_AS_NODE: '1' }, scratch.home);
  return Number(stdout) - start;
}
