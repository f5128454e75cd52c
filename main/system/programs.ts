import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Relative PATH entries are skipped: they would find a project's own file of that name. */
export function findProgram(name: string, env: NodeJS.ProcessEnv, otherFolders: string[] = []): string | null {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const folders = [...(env.PATH ?? env.Path ?? '').split(delimiter), ...otherFolders];
  return folders.map((folder) => join(folder, file)).find((path) => isAbsolute(path) && isProgram(path)) ?? null;
}
