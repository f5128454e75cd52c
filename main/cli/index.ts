import { runCli } from './run.ts';

process.env.REPRISE_SELF = JSON.stringify([process.execPath, process.argv[1]]);
process.exit(await runCli(process.argv.slice(2)));
