import type { Library } from './library.ts';

export interface KnownDirectory {
  worktree: string;
  repository: string;
}

export function readKnownDirectory({ archive }: Library, path: string): KnownDirectory | undefined {
  return archive.get('select worktree, repository from known_directory where path = ?', path);
}

export function rememberDirectory({ archive }: Library, path: string, { worktree, repository }: KnownDirectory): void {
  archive.run('insert or replace into known_directory values (?, ?, ?)', path, worktree, repository);
}
