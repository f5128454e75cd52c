import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { createScratch } from './scratch.ts';

// No test, and nothing it starts, may see the real home or the real environment.
const scratch = createScratch();
for (const name of Object.keys(process.env)) {
  if (!/^(VITEST|NODE_ENV$|ELECTRON_RUN_AS_NODE$|npm_node_execpath$|SystemRoot$)/.test(name)) delete process.env[name];
}
Object.assign(process.env, scratch.env);
afterAll(() => scratch.remove());

fc.configureGlobal({ seed: 20_270_103 });
