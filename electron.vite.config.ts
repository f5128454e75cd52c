import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      rollupOptions: {
        input: { index: 'main/index.ts', engine: 'main/engine/index.ts', cli: 'main/cli/index.ts' },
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
