import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { baseName } from '../../../contract/paths.ts';
import { placeOf } from '../../claude/store-layout.ts';
import { type Annotations, updateAnnotations } from '../../library/annotations.ts';
import { packBlock, readFileBytes, replaceBlocks } from '../../library/blocks.ts';
import {
  type ArchivedFile,
  filesOfSession,
  insertFile,
  markGone,
  revisionsOf,
  transcriptFiles,
  updateFile,
} from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { ensureSessionKey, findSessionKey } from '../../library/session-keys.ts';
import { liftTombstone } from '../../library/tombstones.ts';
import { cutBlocks } from './cut-blocks.ts';
import { STEP_BYTES } from './task.ts';

export const MAX_IMPORT_BYTES = 50_000_000_000;

/** A session from outside any store. */
export interface Arrival {
  id: string;
  directory: string | null;
  notes: Annotations;
  /** Each with its path in a store and where its bytes are now. The transcript's latest revision is last. */
  files: { path: string; source: string; modifiedAt: number }[];
}

/** One transaction, so that nothing is half imported. They are only in the library until they are restored. */
export function adoptSessions(library: Library, store: number, arrivals: Arrival[]): number[] {
  return library.archive.write(() => arrivals.map((arrival) => adopt(library, store, arrival)));
}

function adopt(library: Library, store: number, { id: given, notes, files }: Arrival): number {
  const transcript = files.at(-1)?.source ?? '';
  const holds = (id: string): boolean | undefined => {
    const kept = transcriptFiles(library, findSessionKey(library, store, id) ?? 0);
    return kept.length === 0 ? undefined : kept.some((file) => startsWith(library, file, transcript));
  };
  // The same id with other content is kept as a session of its own.
  const id = holds(given) === false ? idFromContent(transcript) : given;
  const isNew = holds(id) === undefined;
  const key = ensureSessionKey(library, store, id);
  liftTombstone(library, store, id);
  for (const file of files) {
    const path = file.path.replace(
      new RegExp(`^(projects/[^/]+/)[^/]{${given.length}}`),
      (_, folder: string) => folder + id,
    );
    const role = placeOf(path)?.role ?? 'sidecar';
    const kept = role === 'plan' ? revisionsOf(library, store, path) : filesOfSession(library, key, baseName(path));
    // Adding an older revision to a session that is already here would make it the latest.
    if (!isNew && role === 'transcript') continue;
    if ((!isNew || role === 'plan') && kept.some((other) => startsWith(library, other, file.source))) continue;
    keepFile(
      library,
      {
        store,
        path,
        role,
        session: role === 'plan' ? null : key,
        size: 0,
        modifiedAt: file.modifiedAt,
        signature: null,
        verified: 1,
      },
      file.source,
    );
  }
  if (isNew) updateAnnotations(library, [key], () => ({ ...notes, foreign: true }));
  return key;
}

function keepFile(library: Library, file: Omit<ArchivedFile, 'id' | 'goneAt'>, source: string): void {
  const id = insertFile(library, file);
  let size = 0;
  let rest: Buffer = Buffer.alloc(0);
  const keep = (bytes: Buffer, endsFile: boolean): void => {
    const cuts = cutBlocks(bytes, endsFile);
    replaceBlocks(
      library,
      id,
      size,
      cuts.map(({ start, end, open }) => packBlock(bytes.subarray(start, end), size + start, open)),
    );
    size += cuts.at(-1)?.end ?? 0;
    rest = bytes.subarray(cuts.at(-1)?.end ?? 0);
  };
  for (const piece of readPieces(source)) keep(Buffer.concat([rest, piece]), false);
  keep(rest, true);
  updateFile(library, id, { ...file, size });
  markGone(library, id);
}

function* readPieces(path: string): Generator<Buffer> {
  const descriptor = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(STEP_BYTES);
    for (let length; (length = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

function digestOf(pieces: Iterable<Buffer>): { hex: string; size: number } {
  const digest = createHash('sha256');
  let size = 0;
  for (const piece of pieces) {
    digest.update(piece);
    size += piece.length;
  }
  return { hex: digest.digest('hex'), size };
}

/** Whether an archived file is the one at `source`, or has grown from it. */
function startsWith(library: Library, file: ArchivedFile, source: string): boolean {
  const { hex, size } = digestOf(readPieces(source));
  return size <= file.size && digestOf(readFileBytes(library, { id: file.id, size })).hex === hex;
}

/** A uuid that is the same each time that the same file is imported. */
export function idFromContent(path: string): string {
  return digestOf(readPieces(path)).hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}
