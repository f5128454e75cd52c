import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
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

/** The whole lines within `length` bytes of a file's end. */
export function readTail(path: string, length: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const bytes = readAt(descriptor, Math.max(0, size - length), Math.min(size, length));
    return size > length ? bytes.subarray(bytes.indexOf(NEWLINE) + 1) : bytes;
  } finally {
    closeSync(descriptor);
  }
}

export function readStart(path: string, length: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    return readAt(descriptor, 0, length);
  } finally {
    closeSync(descriptor);
  }
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}
