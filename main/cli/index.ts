import { runCli } from './run.ts';

process.env.REPRISE_SELF = JSON.stringify([process.execPath, import.meta.filename]);
void runCli(process.argv.slice(2)).then((code) => process.exit(code));
