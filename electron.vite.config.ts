import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

/** Electron opens the display once its entry has run, and only an ES module can make it wait for a command to end. */
const entryModule: Plugin = {
  name: 'entry-module',
  generateBundle() {
    const source = `import main from './start.cjs';\nawait main.start();\n`;
    this.emitFile({ type: 'asset', fileName: 'index.js', source });
  },
};

export default defineConfig({
  main: {
    plugins: [entryModule],
    build: {
      rollupOptions: {
        input: { start: 'main/index.ts', engine: 'main/engine/index.ts', cli: 'main/cli/index.ts' },
        // Importing one of Node's own modules as an ES module loads all that it could ever need, in every thread.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  preload: {
    // A sandboxed preload cannot be an ES module.
    build: { rollupOptions: { input: 'preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } } },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    worker: { format: 'es' },
    build: { minify: true, chunkSizeWarningLimit: 1000, rollupOptions: { input: 'renderer/index.html' } },
  },
});
