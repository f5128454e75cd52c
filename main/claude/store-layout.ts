import { join, relative, sep } from 'node:path';
import type { Facts } from '../transcript/facts.ts';

// Paths inside a store are given from its root, with forward slashes on every system.

export interface StorePlace {
  role: 'transcript' | 'subagent' | 'spill' | 'sidecar' | 'plan';
  /** The project folder's name. */
  folder: string | null;
  /** Null for plans, and for the subagent files that CLI 2.0 keeps beside the sessions. */
  sessionId: string | null;
}

const MAX_FOLDER_NAME = 200;
const SUBAGENT_FILE = /^agent-.+\.jsonl$/;
const UNFINISHED_FILE = /^\..*\.(partial|tmp)$/;

/** What a file is to the library, or null for those it must leave alone, such as settings, keys and memory. */
export function placeOf(path: string): StorePlace | null {
  const parts = path.split('/');
  // Every scan comes here for each file, and an array pattern is slow until V8 has optimised it.
  const { 0: top, 1: folder, 2: name, 3: inner } = parts;
  if (folder === undefined || path.endsWith('.key')) return null;
  // Names with a leading dot are editors', sync tools' and file systems' own.
  if (top === 'plans')
    return name === undefined && !folder.startsWith('.') ? { role: 'plan', folder: null, sessionId: null } : null;
  if (top !== 'projects' || name === undefined || name === 'memory') return null;

  if (inner === undefined) {
    if (SUBAGENT_FILE.test(name)) return { role: 'subagent', folder, sessionId: null };
    return /^[^.].*\.jsonl$/.test(name) ? { role: 'transcript', folder, sessionId: name.slice(0, -6) } : null;
  }
  const fileName = parts.at(-1) ?? '';
  if (UNFINISHED_FILE.test(fileName)) return null;
  if (inner === 'subagents' && SUBAGENT_FILE.test(fileName)) return { role: 'subagent', folder, sessionId: name };
  const isSpill = inner === 'tool-results' && /\.(txt|json)$/.test(fileName);
  return { role: isSpill ? 'spill' : 'sidecar', folder, sessionId: name };
}

/** A subagent's plan is named after its session's. */
export function slugOfPlan(path: string): string {
  return path.replace(/^plans\/(.*?)(-agent-\w+)?\.md$/, '$1');
}

export function canHoldSessionFiles(folderPath: string): boolean {
  const [top, folder, name] = folderPath.split('/');
  return top === '' || (top === 'plans' && folder === undefined) || (top === 'projects' && name !== 'memory');
}

/** A file's path without its project folder: the part that stays the same when a session moves. */
export function pathInProject(path: string): string {
  return path.split('/').slice(2).join('/');
}

export function absolutePath(root: string, path: string): string {
  return join(root, path);
}

/** Null for a path outside the store. */
export function pathInStore(root: string, absolute: string): string | null {
  const path = relative(root, absolute).split(sep).join('/');
  return absolutePath(root, path) === join(absolute) && path.split('/')[0] !== '..' ? path : null;
}

/** The name that the CLI gives a directory's project folder. It is lossy, so it is compared and never decoded. */
export function projectFolderName(directory: string): string {
  const name = directory.replaceAll(/[^A-Za-z0-9]/g, '-');
  if (name.length <= MAX_FOLDER_NAME) return name;
  let hash = 0;
  for (let index = 0; index < directory.length; index++) hash = (hash * 31 + directory.charCodeAt(index)) | 0;
  return `${name.slice(0, MAX_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}

/** A line's `cwd` follows every `cd` that Claude runs, so the one that named the project folder is preferred. */
export function sessionDirectory(
  { relocatedTo, directories }: Facts,
  folder: string | null | undefined,
): string | null {
  return relocatedTo ?? directories.find((each) => projectFolderName(each) === folder) ?? directories[0] ?? null;
}
