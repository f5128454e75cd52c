import { constants, createZstdCompress, zstdDecompressSync } from 'node:zlib';

const SIZE_BYTES = 4;

/** The part of a zlib stream that `zstdCompressSync` itself drives. Node does not document it, so a test pins it. */
interface Engine {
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

// `zstdCompressSync` sets up a new context and buffer for every call, which takes twice as long as compressing.
let engine: Engine | undefined;
const scratch = Buffer.allocUnsafeSlow(1 << 20);

/** zstd, behind the original size so that expanding it takes one allocation. The result owns its memory. */
export function compress(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- see Engine
  engine ??= createZstdCompress({ params: { [constants.ZSTD_c_compressionLevel]: 1 } }) as unknown as Engine;
  const worstCase = SIZE_BYTES + bytes.length + (bytes.length >> 7) + 512;
  const output = worstCase <= scratch.length ? scratch : Buffer.allocUnsafeSlow(worstCase);
  output.writeUInt32LE(bytes.length);
  engine._handle.writeSync(
    constants.ZSTD_e_end,
    bytes,
    0,
    bytes.length,
    output,
    SIZE_BYTES,
    output.length - SIZE_BYTES,
  );
  const [room = 0, untaken] = engine._writeState;
  if (room === 0 || untaken !== 0) throw new Error('zstd did not finish a block.');
  return new Uint8Array(output.subarray(0, output.length - room));
}

export function expand(data: Uint8Array): Buffer {
  const size = new DataView(data.buffer, data.byteOffset).getUint32(0, true);
  return zstdDecompressSync(data.subarray(SIZE_BYTES), { chunkSize: Math.max(64, Math.min(size, 2 ** 28) + 1) });
}
