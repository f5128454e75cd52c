import { join } from 'node:path';
import { app } from 'electron';

export async function start(): Promise<void> {
  // A packaged app has no other Node to run its command line on. From a checkout, build/reprise.js makes this choice.
  const args = app.isPackaged ? process.argv.slice(1).filter((arg) => arg !== '--no-sandbox') : [];
  process.env.REPRISE_SELF = JSON.stringify(
    app.isPackaged
      ? [process.env.APPIMAGE ?? process.execPath, ...process.argv.filter((arg) => arg === '--no-sandbox')]
      : [process.execPath, join(import.meta.dirname, 'cli.cjs')],
  );
  if (args[0] !== undefined && !/^-(?!-help|-version)/.test(args[0])) {
    const { runCli } = await import('./cli/run.ts');
    process.exit(await runCli(args));
  }

  const { startDesktop } = await import('./desktop/start.ts');
  startDesktop(import.meta.dirname);
}
