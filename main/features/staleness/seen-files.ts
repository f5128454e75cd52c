import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { claudeWorktreeOf, pathUnder } from '../../../contract/paths.ts';
import type { FileScope } from '../../../contract/views/staleness.ts';
import { createJob, type Job } from '../../system/job.ts';
import { isDirectory, isLocalPath } from '../../system/repository.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import { type Entry, entryKey } from '../../transcript/entry.ts';
import { asString } from '../../transcript/json.ts';
import { pathsShownBy, sightingsIn } from '../../transcript/sightings.ts';
import { type Picture, replay, type RowSighting } from './picture.ts';

/** Where a session was when it saw its files, and where it is now. */
export interface Whereabouts {
  recorded: string | null;
  now: string | null;
  home: string;
}

export interface Source {
  conversation: Conversation;
  entry: Entry;
  /** As recorded. */
  path: string;
}

export interface Seen {
  /** Its names now. There are several if Claude also reached it through a link. */
  paths: Set<string>;
  scope: FileScope;
  sources: Source[];
}

const SLICE_ENTRIES = 5000;

export function sourcesIn(conversation: Conversation, entries: Entry[]): Source[] {
  const sources: Source[] = [];
  for (const entry of entries) {
    if (entry.path === '' && entry.label !== 'instructions') continue;
    for (const path of pathsShownBy(conversation, entry)) sources.push({ conversation, entry, path });
  }
  return sources;
}

export async function sourcesInSlices(conversation: Conversation, entries: Entry[], job: Job): Promise<Source[]> {
  const found: Source[] = [];
  for (let at = 0; at < entries.length; at += SLICE_ENTRIES) {
    for (const source of sourcesIn(conversation, entries.slice(at, at + SLICE_ENTRIES))) found.push(source);
    await job.advance();
  }
  return found;
}

function sourcesBeforeCompaction(conversation: Conversation, job: Job): Promise<Source[]> {
  const { history } = conversation;
  const end = history.findLastIndex(({ kind }) => kind === 'compaction') + 1;
  return sourcesInSlices(conversation, history.slice(0, end), job);
}

/** Oldest first. */
async function sourcesInSubagents(conversation: Conversation, job: Job): Promise<Source[]> {
  const found: Source[][] = [];
  for (const subagent of conversation.subagents()) {
    found.push(sourcesIn(subagent, subagent.history));
    await job.advance();
  }
  return found.flat().toSorted((a, b) => a.entry.time - b.entry.time);
}

/** Each file under the strongest scope in which it was seen. */
export async function findSeenFiles(
  conversation: Conversation,
  whereabouts: Whereabouts,
  everything: boolean,
): Promise<Seen[]> {
  const job = createJob();
  const scopes = new Map<FileScope, Source[]>([['context', sourcesIn(conversation, conversation.context)]]);
  if (everything) {
    scopes.set('compacted', await sourcesBeforeCompaction(conversation, job));
    scopes.set('subagent', await sourcesInSubagents(conversation, job));
  }
  const files = new Map<string, Seen>();
  const located = new Map<string, { path: string; identity: string }>();
  for (const [scope, sources] of scopes) {
    for (const source of sources) {
      await job.advance();
      const recorded = recordedPath(source, whereabouts.home);
      const { path, identity } = located.getOrInsertComputed(recorded, () =>
        withIdentity(followSession(recorded, whereabouts)),
      );
      const file = files.getOrInsertComputed(identity, () => ({ paths: new Set(), scope, sources: [] }));
      if (file.scope !== scope) continue;
      file.paths.add(path);
      file.sources.push(source);
    }
  }
  return [...files.values()];
}

/** Absolute, on whichever system wrote it. */
export function recordedPath({ conversation, entry, path }: Source, home: string): string {
  if (/^([\\/]|\w:)/.test(path)) return path.startsWith('/') && !path.startsWith('//') ? posix.normalize(path) : path;
  if (path.startsWith('~/')) return join(home, path.slice(2));
  return posix.join(asString(conversation.record(entry).cwd) ?? '', path);
}

export function followSession(path: string, { recorded, now }: Whereabouts): string {
  const rest = recorded === null || now === null || recorded === now ? null : pathUnder(recorded, path);
  // The new directory can lie inside the old one, and the session may have gone on there.
  const isAlreadyThere = now !== null && pathUnder(now, path) !== null && now.length > (recorded?.length ?? 0);
  const moved = now !== null && rest !== null && !isAlreadyThere ? join(now, rest) : path;
  const inside = claudeWorktreeOf(moved);
  return inside && inside.worktree !== now && !isDirectory(inside.worktree)
    ? join(inside.repository, pathUnder(inside.worktree, moved) ?? '')
    : moved;
}

function withIdentity(path: string): { path: string; identity: string } {
  try {
    return { path, identity: isLocalPath(path) ? realpathSync.native(path) : path };
  } catch {
    return { path, identity: path };
  }
}

/** Parses no line from before the last time that the whole file was seen. */
export function pictureOf(sources: Source[]): Picture {
  const sightings: RowSighting[] = [];
  for (const { conversation, entry, path } of sources.toReversed()) {
    const found = sightingsIn(conversation, entry, path);
    sightings.unshift(...found.map((sighting) => ({ sighting, row: entryKey(entry) })));
    if (found.some(({ kind }) => kind === 'whole' || kind === 'image')) break;
  }
  return replay(sightings);
}
