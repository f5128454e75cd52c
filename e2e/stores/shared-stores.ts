import { chmodSync, cpSync, globSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../../build/runtime.js';

const STORES = join(projectRoot, '..', 'shared', 'stores');

export function storesOf(kind: string) {
  return readdirSync(join(STORES, kind), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ name, folder: join(STORES, kind, name) }));
}

export function expectedOf(folder: string) {
  return JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
}

/** The originals are read-only. */
export function copyWritable(from: string, to: string): void {
  cpSync(from, to, { recursive: true });
  for (const path of ['.', ...globSync('**/{*,.*}', { cwd: to })]) chmodSync(join(to, path), 0o700);
}
