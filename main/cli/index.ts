import { runCli } from './run.ts';

process.env.REPRISE_SELF = JSON.stringify([process.execPath, process.argv[1]]);
void runCli(process.argv.slice(2)).then((code) => process.exit(code));
