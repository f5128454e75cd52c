import { closeSync, openSync, readSync } from 'node:fs';
import { NEWLINE } from '../transcript/lines.ts';

/** The whole lines within `length` bytes of each end of a file; nothing if it cannot be read. */
export function readEnds(path: string, size: number, length: number): Buffer[] {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const head = readAt(descriptor, 0, Math.min(size, length));
    if (size <= length) return [head];
    const tail = readAt(descriptor, size - length, length);
    return [head.subarray(0, head.lastIndexOf(NEWLINE) + 1), tail.subarray(tail.indexOf(NEWLINE) + 1)];
  } catch {
    // The import that follows reports the cause.
    return [];
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}
