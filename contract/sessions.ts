import type { Session } from './views/session.ts';

/** A change to more sessions than this is made, and announced, in parts of this size. */
export const CHANGE_PART = 128;

export function newestFirst(a: Session, b: Session): number {
  return b.lastActivity - a.lastActivity || (a.id < b.id ? -1 : 1);
}

/** Every directory that a session works in. */
export function directoriesOf({ cwd, addedDirectories }: Session): string[] {
  return cwd === null ? addedDirectories : [cwd, ...addedDirectories];
}
