import { closeSync, constants, openSync, readFileSync, statSync } from 'node:fs';
import { isMissing, signatureOf } from '../../claude/scan.ts';
import { isLocalPath } from '../../system/repository.ts';

export const MAX_FILE_BYTES = 10_000_000;

export type DiskFile =
  | { kind: 'missing' }
  | { kind: 'unreadable'; reason: string }
  | { kind: 'file'; signature: string; size: number; read(): Buffer };

/** A path from a transcript is only a claim: it may name a pipe, a device or another machine. */
export function lookAt(path: string): DiskFile {
  if (!isLocalPath(path)) return { kind: 'unreadable', reason: 'It is not on this machine.' };
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats === undefined) return { kind: 'missing' };
    if (!stats.isFile() || /^\/(proc|sys|dev(?!\/shm))\//.test(path))
      return { kind: 'unreadable', reason: 'It is not a regular file.' };
    if (stats.size > MAX_FILE_BYTES) return { kind: 'unreadable', reason: 'It is over 10 MB.' };
    return {
      kind: 'file',
      signature: signatureOf(stats),
      size: stats.size,
      read: () => (stats.size === 0 ? Buffer.alloc(0) : readWithoutWaiting(path)),
    };
  } catch (error) {
    return isMissing(error) ? { kind: 'missing' } : { kind: 'unreadable', reason: 'It cannot be read.' };
  }
}

function readWithoutWaiting(path: string): Buffer {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
