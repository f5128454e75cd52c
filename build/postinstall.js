// The link that prepare.js undoes also costs a global install from a git URL its dependencies. This puts them back.
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './runtime.js';
import { npm } from './setup.js';

const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
const needed = { ...dependencies, ...peerDependencies };
const modules = join(projectRoot, 'node_modules');
const isInstalledGlobally = process.env.npm_config_global && !existsSync(join(projectRoot, 'main'));

if (isInstalledGlobally && !Object.keys(needed).every((name) => existsSync(join(modules, name, 'package.json')))) {
  const scratch = mkdtempSync(join(projectRoot, 'dependencies-'));
  writeFileSync(join(scratch, 'package.json'), JSON.stringify({ dependencies: needed }));
  npm('install', '--prefix', scratch);
  rmSync(modules, { recursive: true, force: true });
  renameSync(join(scratch, 'node_modules'), modules);
  rmSync(scratch, { recursive: true });
}
