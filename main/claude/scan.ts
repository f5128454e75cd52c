import { lstatSync, promises, readdirSync, type Stats, statSync } from 'node:fs';
import { sep } from 'node:path';
import { errorCode, messageOf } from '../../contract/errors.ts';
import { absolutePath, canHoldSessionFiles, placeOf } from './store-layout.ts';

export interface FoundFile {
  size: number;
  modifiedAt: number;
  signature: string;
}

export interface Scan {
  files: Map<string, FoundFile>;
  /** Paths that exist but could not be looked at, each with the cause. */
  unreadable: Map<string, string>;
}

/** `projects/<folder>/<id>.jsonl` */
const TRANSCRIPT_DEPTH = 3;
/** Thousands of names, which take long enough to read to be worth another thread. */
const LARGE_FOLDER_BYTES = 100_000;

/** Changes whenever a file's bytes may have: ctime catches a rewrite that keeps the size and mtime. */
export function signatureOf(stats: Stats): string {
  return `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

export function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes(errorCode(error));
}

/** The file at `path`, if it is one that a scan would list. */
export function findFile(root: string, path: string): FoundFile | undefined {
  const scan: Scan = { files: new Map(), unreadable: new Map() };
  visit(scan, spotOf(root, path));
  return scan.files.get(path);
}

interface ScanOptions {
  letOthersIn: () => Promise<void> | undefined;
  /** Each folder is reported before it is read, so a watch misses nothing. */
  onFolder?: (path: string) => void;
  skips?: (spot: Spot) => boolean;
}

/** Only the sessions' own files, which spares opening a folder for most of them. */
export async function scanTranscripts(root: string, letOthersIn: ScanOptions['letOthersIn']): Promise<Scan['files']> {
  const skips = ({ path, depth }: Spot): boolean => depth === TRANSCRIPT_DEPTH && placeOf(path)?.role !== 'transcript';
  return (await scanStore(root, 'projects', { letOthersIn, skips })).files;
}

/** Lists the session files at or under `start`. */
export async function scanStore(
  root: string,
  start: string,
  { letOthersIn, onFolder, skips }: ScanOptions,
): Promise<Scan> {
  const scan: Scan = { files: new Map(), unreadable: new Map() };
  async function descend(folder: Spot, { size }: Stats): Promise<void> {
    const { path, absolute, depth } = folder;
    onFolder?.(path);
    let names = ['projects', 'plans'];
    try {
      if (depth > 0) names = size > LARGE_FOLDER_BYTES ? await promises.readdir(absolute) : readdirSync(absolute);
    } catch (error) {
      return noteFault(scan, folder, error);
    }
    for (const name of names) {
      const spot = { path: depth === 0 ? name : `${path}/${name}`, absolute: absolute + sep + name, depth: depth + 1 };
      const inner = skips?.(spot) ? null : visit(scan, spot);
      await (inner ? descend(spot, inner) : letOthersIn());
    }
  }
  const first = spotOf(root, start);
  const stats = visit(scan, first);
  if (stats) await descend(first, stats);
  return scan;
}

interface Spot {
  path: string;
  absolute: string;
  depth: number;
}

function spotOf(root: string, path: string): Spot {
  return { path, absolute: absolutePath(root, path), depth: path === '' ? 0 : path.split('/').length };
}

/** Notes a file in `scan`. Returns the stats of a folder that is to be read. */
function visit(scan: Scan, spot: Spot): Stats | null {
  const { path, absolute, depth } = spot;
  const place = placeOf(path);
  try {
    // People link stores, project folders and transcripts. Any other link could lead to a file that is not the CLI's.
    const followsLinks = place === null ? depth < TRANSCRIPT_DEPTH : place.role === 'transcript';
    const stats = followsLinks ? statSync(absolute) : lstatSync(absolute);
    if (stats.isFile() && place !== null)
      scan.files.set(path, { size: stats.size, modifiedAt: stats.mtimeMs, signature: signatureOf(stats) });
    return stats.isDirectory() && canHoldSessionFiles(path) ? stats : null;
  } catch (error) {
    noteFault(scan, spot, error);
    return null;
  }
}

function noteFault(scan: Scan, { path }: Spot, error: unknown): void {
  if (!isMissing(error)) scan.unreadable.set(path, messageOf(error));
}
