import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { NEWLINE } from '../transcript/lines.ts';

/** The whole lines within `length` bytes of each end of a file; nothing if it cannot be read. */
export function readEnds(path: string, size: number, length: number): Buffer[] {
  try {
    return withFile(path, (descriptor) => {
      const head = readAt(descriptor, 0, Math.min(size, length));
      if (size <= length) return [head];
      return [head.subarray(0, head.lastIndexOf(NEWLINE) + 1), lastLines(descriptor, size, length)];
    });
  } catch {
    // The import that follows reports the cause.
    return [];
  }
}

/** The whole lines within `length` bytes of a file's end. */
export function readTail(path: string, length: number): Buffer {
  return withFile(path, (descriptor) => lastLines(descriptor, fstatSync(descriptor).size, length));
}

export function readStart(path: string, length: number): Buffer {
  return withFile(path, (descriptor) => readAt(descriptor, 0, length));
}

function withFile<Result>(path: string, read: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, 'r');
  try {
    return read(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function lastLines(descriptor: number, size: number, length: number): Buffer {
  const bytes = readAt(descriptor, Math.max(0, size - length), Math.min(size, length));
  return size > length ? bytes.subarray(bytes.indexOf(NEWLINE) + 1) : bytes;
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}
