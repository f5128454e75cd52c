import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { messageOf } from '../../../contract/errors.ts';
import { isMissing, signatureOf } from '../../claude/scan.ts';
import { type Block, blockBytes, type BlockInfo, packBlock } from '../../library/blocks.ts';
import { isDamage } from '../../library/damage.ts';
import type { FileRole } from '../../library/files.ts';
import type { Piece } from '../../library/pieces.ts';
import { emptyFacts, type Facts } from '../../transcript/facts.ts';
import { cutBlocks } from './cut-blocks.ts';
import { derivePiece } from './derive.ts';
import { STEP_BYTES } from './task.ts';

/** Reads on in a file of the store. */
export interface ReadJob {
  kind: 'read';
  path: string;
  role: FileRole;
  /** What the archive already has of it. The blocks from `from` on are packed again with the new bytes. */
  kept: BlockInfo[];
  from: number;
  facts: Facts;
  /** A signature under which the file is known to start with `kept`. */
  trusted: string | null;
  /** Of a large file that grew, check only the first and last blocks. */
  sample: boolean;
}

/** Derives again what the index lacks of archived blocks. */
export interface IndexJob {
  kind: 'index';
  role: FileRole;
  blocks: Block[];
  facts: Facts;
}

export interface ReadResult {
  kind: 'read';
  /** False when the file no longer starts with the kept bytes, and was read from its start as a new revision. */
  extendsKept: boolean;
  verified: boolean;
  complete: boolean;
  signature: string;
  modifiedAt: number;
  from: number;
  blocks: Block[];
  pieces: Piece[];
}

export type Job = ReadJob | IndexJob;
export type Result =
  | ReadResult
  | { kind: 'index'; pieces: Piece[] }
  | { kind: 'gone' }
  | { kind: 'failed'; cause: string; isDamage: boolean };

/** The bulk of a result's memory. */
export function buffersOf(result: Result): ArrayBuffer[] {
  if (!('pieces' in result)) return [];
  const blocks = result.kind === 'read' ? result.blocks.map((block) => block.data) : [];
  const chunks = result.pieces.flatMap((piece) => piece.chunks.flatMap((chunk) => [chunk.data, chunk.filter]));
  return [...blocks, ...chunks].map((bytes) => bytes.buffer).filter((buffer) => buffer instanceof ArrayBuffer);
}

type ReadBytes = (position: number, length: number) => Buffer;

/** Returns a function that does jobs. It reads into one buffer, since allocating one per file costs more than reading. */
export function createPacker(): (job: Job) => Result {
  let buffer = Buffer.alloc(0);

  function readFile(job: ReadJob): ReadResult {
    // Without O_NONBLOCK, a pipe put in the file's place would hang the open.
    const descriptor = openSync(job.path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      return packFile(job, descriptor, (position, length) => {
        if (buffer.length < length) buffer = Buffer.allocUnsafeSlow(length);
        return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
      });
    } finally {
      closeSync(descriptor);
      if (buffer.length > 2 * STEP_BYTES) buffer = Buffer.alloc(0);
    }
  }

  return (job) => {
    try {
      if (job.kind === 'read') return readFile(job);
      const pieces = job.blocks.map((block) => derivePiece(job.role, blockBytes(block), block.offset, job.facts));
      return { kind: 'index', pieces };
    } catch (error) {
      return isMissing(error)
        ? { kind: 'gone' }
        : { kind: 'failed', cause: messageOf(error), isDamage: isDamage(error) };
    }
  };
}

function packFile(job: ReadJob, descriptor: number, read: ReadBytes): ReadResult {
  const stats = fstatSync(descriptor);
  const signature = signatureOf(stats);
  const { kept, from, facts } = job;
  const keptSize = kept.reduce((sum, block) => sum + block.size, 0);
  const startOver = (): ReadResult => {
    const fresh = { ...job, kept: [], from: 0, facts: emptyFacts() };
    return { ...packFile(fresh, descriptor, read), extendsKept: false };
  };

  const settled = kept.filter((block) => block.offset < from);
  const sampled = job.sample && signature !== job.trusted && keptSize > STEP_BYTES && stats.size > keptSize;
  const toCheck = settled.filter((_, index) => !sampled || index === 0 || index === settled.length - 1);
  const matches = (block: BlockInfo): boolean => crc32(read(block.offset, block.size)) === block.checksum;
  if (stats.size < keptSize || (signature !== job.trusted && !toCheck.every(matches))) return startOver();

  for (let length = keptSize - from + STEP_BYTES; ; length *= 2) {
    const bytes = read(from, Math.min(length, stats.size - from));
    // These blocks will be replaced, so the check is on the very bytes that replace them.
    const repeated = kept.slice(settled.length).every(({ offset, size, checksum }) => {
      return crc32(bytes.subarray(offset - from, offset - from + size)) === checksum;
    });
    if (!repeated) return startOver();

    const complete = bytes.length < length;
    const cuts = cutBlocks(bytes, complete);
    if (!complete && from + (cuts.at(-1)?.end ?? 0) <= keptSize) continue;
    const blocks: Block[] = [];
    const pieces: Piece[] = [];
    for (const { start, end, open } of cuts) {
      const raw = bytes.subarray(start, end);
      const offset = from + start;
      blocks.push(packBlock(raw, offset, open));
      pieces.push(derivePiece(job.role, raw, offset, facts));
    }
    const verified = !sampled;
    return {
      kind: 'read',
      extendsKept: true,
      verified,
      complete,
      signature,
      modifiedAt: stats.mtimeMs,
      from,
      blocks,
      pieces,
    };
  }
}
