import { blockAt, blockBytes } from '../../library/blocks.ts';
import type { Library } from '../../library/library.ts';
import type { Entry } from '../../transcript/entry.ts';
import type { JsonObject } from '../../transcript/json.ts';
import { recordAt } from '../../transcript/read-transcript.ts';

const CACHED_BYTES = 8 * 1024 * 1024;
const CACHED_BLOCKS = 64;

interface OpenBlock {
  file: number;
  offset: number;
  bytes: Buffer;
  records: Map<number, JsonObject>;
}

export type RecordReader = (entry: Pick<Entry, 'file' | 'offset' | 'length'>) => JsonObject;

/** Reads single lines from the archive, keeping the latest blocks open. A file's bytes never change, so none goes stale. */
export function createRecordReader(library: Library): RecordReader {
  /** Most recently used first. */
  const open: OpenBlock[] = [];
  /** The memory of the block that was dropped last. Allocating anew for each would keep the collector busy. */
  let spare: ArrayBufferLike | undefined;

  function blockFor(file: number, start: number, end: number): OpenBlock {
    const index = open.findIndex(
      (each) => each.file === file && each.offset <= start && end <= each.offset + each.bytes.length,
    );
    const block = open[index] ?? load(file, start);
    if (index === 0) return block;
    if (index > 0) open.splice(index, 1);
    open.unshift(block);
    const isFull = (): boolean =>
      open.length > CACHED_BLOCKS || open.reduce((sum, each) => sum + each.bytes.buffer.byteLength, 0) > CACHED_BYTES;
    while (open.length > 1 && isFull()) spare = open.pop()?.bytes.buffer;
    if (spare && spare.byteLength > CACHED_BYTES) spare = undefined;
    return block;
  }

  function load(file: number, position: number): OpenBlock {
    const block = blockAt(library, file, position);
    // New memory has some room over, so that it also fits the next block of about this size.
    const room =
      spare && spare.byteLength > block.size && spare.byteLength < 2 * block.size
        ? Buffer.from(spare)
        : Buffer.allocUnsafeSlow(Math.min(CACHED_BYTES, Math.ceil(1.125 * block.size)));
    spare = undefined;
    return { file, offset: block.offset, bytes: blockBytes(block, room), records: new Map() };
  }

  return ({ file, offset, length }) => {
    const block = blockFor(file, offset, offset + length);
    return block.records.getOrInsertComputed(offset, () => recordAt(block.bytes, offset - block.offset, length));
  };
}
