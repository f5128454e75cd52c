import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { NEWLINE } from '../transcript/lines.ts';

/**
 * The whole lines within `length` bytes of each end of a file; nothing if it cannot be read. A caller that reads many
 * files can pass the same `room`, of twice that length, for each.
 */
export function readEnds(
  path: string,
  size: number,
  length: number,
  room = Buffer.allocUnsafe(2 * Math.min(size, length)),
): Buffer[] {
  try {
    return withFile(path, (descriptor) => {
      const head = readAt(descriptor, 0, room.subarray(0, Math.min(size, length)));
      if (size <= length) return [head];
      return [head.subarray(0, head.lastIndexOf(NEWLINE) + 1), lastLines(descriptor, size, room.subarray(length))];
    });
  } catch {
    // The import that follows reports the cause.
    return [];
  }
}

/** The whole lines within `length` bytes of a file's end. */
export function readTail(path: string, length: number): Buffer {
  return withFile(path, (descriptor) => {
    const { size } = fstatSync(descriptor);
    return lastLines(descriptor, size, Buffer.allocUnsafe(Math.min(size, length)));
  });
}

export function readStart(path: string, length: number): Buffer {
  return withFile(path, (descriptor) => readAt(descriptor, 0, Buffer.allocUnsafe(length)));
}

function withFile<Result>(path: string, read: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, 'r');
  try {
    return read(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function lastLines(descriptor: number, size: number, room: Buffer): Buffer {
  const bytes = readAt(descriptor, size - room.length, room);
  return size > room.length ? bytes.subarray(bytes.indexOf(NEWLINE) + 1) : bytes;
}

function readAt(descriptor: number, position: number, room: Buffer): Buffer {
  return room.subarray(0, readSync(descriptor, room, 0, room.length, position));
}
