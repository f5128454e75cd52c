import { join } from 'node:path';
import { app } from 'electron';

// A packaged app has no other Node to run its command line on. From a checkout, build/reprise.js makes this choice.
const args = app.isPackaged ? process.argv.slice(1).filter((arg) => arg !== '--no-sandbox') : [];
process.env.REPRISE_SELF = JSON.stringify(
  app.isPackaged
    ? [process.env.APPIMAGE ?? process.execPath, ...process.argv.filter((arg) => arg === '--no-sandbox')]
    : [process.execPath, join(import.meta.dirname, 'cli.cjs')],
);
if (args[0] !== undefined && !/^-(?!-help|-version)/.test(args[0]))
  void import('./cli/run.ts').then(({ runCli }) => runCli(args)).then((code) => process.exit(code));
else void import('./desktop/start.ts').then(({ startDesktop }) => startDesktop(import.meta.dirname));
