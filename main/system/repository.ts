import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';

export interface Checkout {
  worktree: string;
  /** The main worktree, or the folder of a bare repository. */
  repository: string;
}

/** Whether a path from a transcript names something on this machine's own disks. */
export function isLocalPath(path: string): boolean {
  return isAbsolute(path) && !/^[\\/]{2}/.test(path) && !path.includes('\0');
}

export function isDirectory(path: string): boolean {
  try {
    return isLocalPath(path) && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  } catch {
    return false;
  }
}

/** Reads git's own files, since starting git for every project would be slow. A repository at `home` claims only itself. */
export function findCheckout(directory: string, home: string): Checkout | null {
  if (!isLocalPath(directory)) return null;
  for (
    let folder = directory;
    folder === directory || (folder !== home && folder !== dirname(folder));
    folder = dirname(folder)
  ) {
    if (isDirectory(join(folder, '.git'))) return { worktree: folder, repository: folder };
    const pointer = readPointer(join(folder, '.git'))?.replace(/^gitdir: /, '');
    if (pointer) {
      const common = /^(.*)[\\/]worktrees[\\/][^\\/]+$/.exec(resolve(folder, pointer))?.[1];
      return {
        worktree: folder,
        repository: common === undefined ? folder : basename(common) === '.git' ? dirname(common) : common,
      };
    }
    if (folder === dirname(folder) || folder === home) break;
  }
  return null;
}

/** The linked worktrees that git still lists, whether or not their folders exist. */
export function listedWorktrees(repository: string): string[] {
  const folder = join(repository, '.git', 'worktrees');
  const names = isDirectory(folder) ? readdirSync(folder) : [];
  return names.flatMap((name) => {
    const pointer = readPointer(join(folder, name, 'gitdir'));
    return pointer ? dirname(resolve(folder, name, pointer)) : [];
  });
}

function readPointer(path: string): string | null {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8').trim() : null;
  } catch {
    return null;
  }
}
