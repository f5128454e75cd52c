import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';

const WORKER = '?nodeWorker';

/** Under test a worker runs from its source, whose types Node strips. */
const workerSources: Plugin = {
  name: 'worker-sources',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith(WORKER)) return null;
    const path = JSON.stringify(id.slice(0, -WORKER.length));
    return `import { Worker } from 'node:worker_threads'; export default (options) => new Worker(${path}, options);`;
  },
};

export default defineConfig({
  plugins: [workerSources],
  test: {
    setupFiles: ['e2e/harness/isolate.ts'],
    css: true,
    testTimeout: 120_000,
    maxWorkers: 2,
    projects: [
      { extends: true, test: { name: 'unit', include: ['{contract,main,e2e/cli}/**/*.test.ts'] } },
      { extends: true, test: { name: 'stores', include: ['e2e/stores/*.test.ts'] } },
    ],
  },
});
