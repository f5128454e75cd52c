import { lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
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

/** Changes whenever a file's bytes may have: ctime catches a rewrite that keeps the size and mtime. */
export function signatureOf(stats: Stats): string {
  return `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

export function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes(errorCode(error));
}

/** Lists the session files at or under `start`. Each folder is reported before it is read, so a watch misses nothing. */
export function scanStore(root: string, start: string, onFolder?: (path: string) => void): Scan {
  const scan: Scan = { files: new Map(), unreadable: new Map() };
  const visit = (path: string, absolute: string, depth: number): void => {
    const place = placeOf(path);
    try {
      // People link stores, project folders and transcripts. Any other link could lead to a file that is not the CLI's.
      const followsLinks = place === null ? depth < TRANSCRIPT_DEPTH : place.role === 'transcript';
      const stats = followsLinks ? statSync(absolute) : lstatSync(absolute);
      if (stats.isFile() && place !== null) {
        scan.files.set(path, { size: stats.size, modifiedAt: stats.mtimeMs, signature: signatureOf(stats) });
      } else if (stats.isDirectory() && canHoldSessionFiles(path)) {
        onFolder?.(path);
        const names = depth === 0 ? ['projects', 'plans'] : readdirSync(absolute);
        for (const name of names) visit(depth === 0 ? name : `${path}/${name}`, absolute + sep + name, depth + 1);
      }
    } catch (error) {
      if (!isMissing(error)) scan.unreadable.set(path, messageOf(error));
    }
  };
  visit(start, absolutePath(root, start), start === '' ? 0 : start.split('/').length);
  return scan;
}
