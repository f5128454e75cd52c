import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';

const SIZE_BYTES = 4;

/** zstd, behind the original size so that expanding it takes one allocation. The result owns its memory. */
export function compress(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const frame = zstdCompressSync(bytes, {
    chunkSize: Math.max(1024, bytes.length >> 2),
    params: { [constants.ZSTD_c_compressionLevel]: 1 },
  });
  const data = new Uint8Array(SIZE_BYTES + frame.length);
  new DataView(data.buffer).setUint32(0, bytes.length, true);
  data.set(frame, SIZE_BYTES);
  return data;
}

export function expand(data: Uint8Array): Buffer {
  const size = new DataView(data.buffer, data.byteOffset).getUint32(0, true);
  return zstdDecompressSync(data.subarray(SIZE_BYTES), { chunkSize: Math.max(64, size + 1) });
}
