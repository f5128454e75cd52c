import type { Transform } from 'node:stream';
import { constants, createZstdCompress, createZstdDecompress, zstdCompressSync } from 'node:zlib';
import { RepriseError } from '../../contract/errors.ts';

const SIZE_BYTES = 4;
const SMALL_BYTES = 128 * 1024;
/** No block or chunk is larger, so a greater size is damage. */
const MAX_BYTES = 2 ** 30;

/** The part of a zlib stream that Node's own `zstd…Sync` functions drive. It is not documented, so a test pins it. */
interface Engine extends Transform {
  _handle: {
    writeSync(
      flush: number,
      input: Uint8Array,
      from: number,
      length: number,
      output: Uint8Array,
      at: number,
      room: number,
    ): void;
  };
  /** Room left in the output, and input not yet taken. */
  _writeState: Uint32Array;
}

/**
 * Returns a function that puts one whole frame through zstd, and gives the bytes written, or -1. Node's functions set
 * up a new context for every call, which takes longer than the work itself; this one keeps its context.
 */
function reusable(create: () => Transform): (input: Uint8Array, output: Uint8Array) => number {
  let engine: Engine | undefined;
  return (input, output) => {
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- see Engine
    engine ??= create().on('error', () => {}) as Engine;
    engine._handle.writeSync(constants.ZSTD_e_end, input, 0, input.length, output, 0, output.length);
    const [room = 0, untaken] = engine._writeState;
    if (!engine.destroyed && room > 0 && untaken === 0) return output.length - room;
    engine = undefined;
    return -1;
  };
}

const compressorWith = (params: Record<number, number>) =>
  reusable(() => createZstdCompress({ params: { [constants.ZSTD_c_compressionLevel]: 1, ...params } }));
// A context that meets both large and small inputs keeps resizing its tables.
const compressSmall = compressorWith({});
const compressLarge = compressorWith({ [constants.ZSTD_c_windowLog]: 20, [constants.ZSTD_c_hashLog]: 15 });
const makeExpander = () => reusable(createZstdDecompress);
let runExpander = makeExpander();
const scratch = Buffer.allocUnsafeSlow(1 << 21);

/** zstd, behind the original size so that expanding it takes one allocation. The result owns its memory. */
export function compress(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const worstCase = SIZE_BYTES + bytes.length + (bytes.length >> 7) + 512;
  const output = worstCase <= scratch.length ? scratch : Buffer.allocUnsafeSlow(worstCase);
  output.writeUInt32LE(bytes.length);
  const length = (bytes.length > SMALL_BYTES ? compressLarge : compressSmall)(bytes, output.subarray(SIZE_BYTES));
  if (length === -1) throw new Error('zstd did not finish a block.');
  return new Uint8Array(output.subarray(0, SIZE_BYTES + length));
}

/** The result is good only until the next call into this file. */
export const expandBriefly = (data: Uint8Array): Buffer => expand(data, scratch);

/** Into `spare` if that has room. Otherwise the result owns its memory. */
export function expand(data: Uint8Array, spare?: Buffer): Buffer {
  const size = data.length < SIZE_BYTES ? Infinity : new DataView(data.buffer, data.byteOffset).getUint32(0, true);
  const output = size > MAX_BYTES ? null : spare && size < spare.length ? spare : Buffer.allocUnsafeSlow(size + 1);
  if (output && runExpander(data.subarray(SIZE_BYTES), output) === size) return output.subarray(0, size);
  // A frame that was cut short leaves the context waiting for the rest.
  runExpander = makeExpander();
  // Commands run on whichever Node is installed, and a change to its Engine must not pass for damage.
  if (runExpander(zstdCompressSync('sound'), scratch) !== 'sound'.length)
    throw new RepriseError('failed', `This Reprise cannot read its library on Node ${process.versions.node}.`);
  throw new RepriseError('archive-damaged', 'Part of the library cannot be expanded.');
}
