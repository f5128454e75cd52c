import { crc32 } from 'node:zlib';
import { RepriseError } from '../../contract/errors.ts';
import { compress, expand } from './compression.ts';
import type { Library } from './library.ts';

/** A run of whole lines of one file. */
export interface BlockInfo {
  offset: number;
  size: number;
  /** CRC-32 of the raw bytes. */
  checksum: number;
  /** 1 when it holds a last line that has no newline yet. */
  open: number;
}

export interface Block extends BlockInfo {
  data: Uint8Array;
}

export function packBlock(raw: Buffer, offset: number, open: boolean): Block {
  return { offset, size: raw.length, checksum: crc32(raw), open: Number(open), data: compress(raw) };
}

export function listBlocks({ archive }: Library, file: number): BlockInfo[] {
  return archive.all('select offset, size, checksum, open from block where file = ? order by offset', file);
}

/** The block that holds the byte at `offset`. */
export function blockAt({ archive }: Library, file: number, offset: number): Block {
  const block = archive.get<Block>(
    'select offset, size, checksum, open, data from block where file = ? and offset <= ? order by offset desc limit 1',
    file,
    offset,
  );
  if (block === undefined) throw new RepriseError('not-found', 'That part of the session is no longer in the library.');
  return block;
}

/** `blocks` must repeat every byte that they replace. */
export function replaceBlocks({ archive }: Library, file: number, from: number, blocks: Block[]): void {
  archive.run('delete from block where file = ? and offset >= ?', file, from);
  for (const { offset, size, checksum, open, data } of blocks) {
    const sql = 'insert into block (file, offset, size, checksum, open, data) values (?, ?, ?, ?, ?, ?)';
    archive.run(sql, file, offset, size, checksum, open, data);
  }
}

export function blockBytes(block: Block, spare?: Buffer): Buffer {
  const bytes = expand(block.data, spare);
  if (crc32(bytes) === block.checksum) return bytes;
  throw new RepriseError('archive-damaged', 'Part of the library fails its checksum.');
}

/**
 * A file's bytes, a block at a time. Blocks may be merged meanwhile, so each is looked up by position.
 * With `spare`, each overwrites the one before.
 */
export function* readFileBytes(
  library: Library,
  file: { id: number; size: number },
  spare?: Buffer,
): Generator<Buffer> {
  for (let position = 0; position < file.size;) {
    const block = blockAt(library, file.id, position);
    const bytes = blockBytes(block, spare).subarray(position - block.offset, file.size - block.offset);
    if (bytes.length === 0) throw new RepriseError('archive-damaged', 'Part of a file is missing from the library.');
    position += bytes.length;
    yield bytes;
  }
}

export function readFileText(library: Library, file: { id: number; size: number }): string {
  return new TextDecoder().decode(Buffer.concat([...readFileBytes(library, file)]));
}
