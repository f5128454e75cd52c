import { glob } from 'node:fs/promises';
import { join } from 'node:path';
import { baseName } from '../../../contract/paths.ts';
import type { Choice } from '../../../contract/views/continue.ts';
import { gitFields, gitIn } from '../../system/git.ts';
import { isDirectory } from '../../system/repository.ts';
import type { Services } from '../services.ts';
import type { Connection } from './connection.ts';

const SHOWN = 8;
const MAX_FILES = 20_000;
const MODEL_ALIASES = ['opus', 'sonnet', 'haiku'];

export async function completeFile(services: Services, key: number, text: string): Promise<Choice[]> {
  const { cwd } = services.sessions.get(key);
  if (cwd === null || !isDirectory(cwd)) return [];
  const tracked = await gitFields(
    gitIn(cwd, await services.shellEnv())('ls-files', '--cached', '--others', '--exclude-standard', '-z'),
  );
  const wanted = text.toLowerCase();
  const rank = (path: string): number => (baseName(path).toLowerCase().startsWith(wanted) ? 0 : 10_000) + path.length;
  const matches = (tracked.length > 0 ? tracked : await find(cwd, '**/*.*')).filter((path) =>
    path.toLowerCase().includes(wanted),
  );
  return matches
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, SHOWN)
    .map((value) => ({ value, label: '' }));
}

async function find(cwd: string, pattern: string): Promise<string[]> {
  const paths: string[] = [];
  for await (const path of glob(pattern, { cwd, exclude: ['**/node_modules'] }))
    if (paths.push(path.replaceAll('\\', '/')) === MAX_FILES) break;
  return paths;
}

/** A running CLI knows every command. Starting one only to ask would run the project's hooks, so otherwise they are read from disk. */
export async function completeCommand(
  services: Services,
  key: number,
  text: string,
  connection: Connection | null,
): Promise<Choice[]> {
  const choices = connection
    ? (await connection.controls.supportedCommands()).map(({ name, description }) => ({
        value: name,
        label: description,
      }))
    : await commandsOnDisk(services, key);
  return choices.filter(({ value }) => value.toLowerCase().includes(text.toLowerCase())).slice(0, SHOWN);
}

async function commandsOnDisk({ sessions }: Services, key: number): Promise<Choice[]> {
  const folders = [join(sessions.get(key).cwd ?? '', '.claude'), sessions.storePath(key)].filter(isDirectory);
  const paths = await Promise.all(folders.map((folder) => find(folder, '{commands/**/*.md,skills/*/SKILL.md}')));
  const names = paths.flat().map((path) => path.replace(/^\w+\/(.*?)(\/SKILL)?\.md$/, '$1').replaceAll('/', ':'));
  return [...new Set(names)].map((value) => ({ value, label: 'Your command' }));
}

export async function listModels(connection: Connection | null): Promise<Choice[]> {
  if (connection)
    return (await connection.controls.supportedModels()).map(({ value, displayName }) => ({
      value,
      label: displayName,
    }));
  return MODEL_ALIASES.map((value) => ({ value, label: value.replace(/^./, (letter) => letter.toUpperCase()) }));
}
