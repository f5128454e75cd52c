#!/usr/bin/env node
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const require = createRequire(import.meta.url);
const { engines } = require('../package.json');
const commandLine = fileURLToPath(new URL('../out/main/cli.cjs', import.meta.url));

// npm only warns at install time, and a version manager can put another Node first on PATH in any folder.
if (Number.parseInt(process.versions.node, 10) < Number(engines.node.replace('>=', ''))) {
  console.error(`reprise: needs Node ${engines.node}, but ${process.execPath} is ${process.version}.`);
  process.exit(1);
}
// Importing node:fs would load its streams and promises too.
if (!require('node:fs').existsSync(commandLine)) {
  console.error('reprise: not built yet. Run "npm run build" in its checkout.');
  process.exit(1);
}

if (process.argv.length > 2) require(commandLine);
else await import('./open-window.js');
