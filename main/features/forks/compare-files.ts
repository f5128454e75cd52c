import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { pathUnder } from '../../../contract/paths.ts';
import type { Sides } from '../../../contract/views/forks.ts';
import { createJob } from '../../system/job.ts';
import type { Entry } from '../../transcript/entry.ts';
import { sightingsIn } from '../../transcript/sightings.ts';
import { EDITING_TOOLS } from '../../transcript/tools.ts';
import type { Services } from '../services.ts';
import { whereaboutsOf } from '../staleness/check-session.ts';
import { followSession, pictureOf, recordedPath, type Source, sourcesInSlices } from '../staleness/seen-files.ts';
import { type Alignment, both, type Side } from './compare.ts';
import { ABSENT, type FileVersion, UNKNOWN } from './file-version.ts';
import { type Changes, changesIn, treeReader } from './worktree-changes.ts';
import { liveWorktree } from './worktrees.ts';

/** A file as each side found it at the fork point, and as each left it. */
export interface ForkedFile {
  path: string;
  /** As the left side has it, or else the right. */
  absolutePath: string;
  touched: Sides<boolean>;
  read(): Promise<{ before: Sides<FileVersion>; after: Sides<FileVersion> }>;
}

/** What one side knows of a file. */
interface Reading {
  before: FileVersion | null;
  after: FileVersion | null;
  /** When it first touched the file. */
  arrival: number;
  /** Its worktree is a copy of its own, which need not have begun as the other side did. */
  isOwnCopy: boolean;
}

/** The files that either side changed after the fork: from git where it has a worktree, and else from its transcript. */
export async function compareFiles(services: Services, { sides }: Alignment): Promise<ForkedFile[]> {
  const [left, right] = await Promise.all(both(sides, (side) => readSide(services, side)));
  return [...new Set([...left.changed, ...right.changed])].toSorted().map((path) => {
    const touched = both([left, right], ({ changed }) => changed.includes(path));
    const { directory } = touched[0] ? left : right;
    return {
      path,
      touched,
      absolutePath: /^([\\/]|\w:)/.test(path) ? path : join(directory, path),
      async read() {
        const [a, b] = await Promise.all(both([left, right], (side) => side.read(path)));
        // In a shared folder, the side that came later found the other's work there.
        const base = (b.arrival < a.arrival ? (b.before ?? a.before) : (a.before ?? b.before)) ?? UNKNOWN;
        return {
          before: both([a, b], ({ before, isOwnCopy }) => (isOwnCopy && before) || base),
          after: both([a, b], ({ after }, index) => after ?? (touched[index] ? UNKNOWN : base)),
        };
      },
    };
  });
}

async function readSide(services: Services, { thread: { session }, conversation, shared, own }: Side) {
  const whereabouts = whereaboutsOf(services, session);
  const directory = whereabouts.now ?? '';
  const nameOf = (absolute: string): string => pathUnder(directory, absolute) ?? absolute;
  const job = createJob();
  const names = new Map<string, string>();
  async function sourcesByName(entries: Entry[]): Promise<Map<string, Source[]>> {
    const groups = new Map<string, Source[]>();
    await job.map(await sourcesInSlices(conversation, entries, job), (source) => {
      const recorded = recordedPath(source, whereabouts.home);
      const name = names.getOrInsertComputed(recorded, () => nameOf(followSession(recorded, whereabouts)));
      groups.getOrInsert(name, []).push(source);
    });
    return groups;
  }
  const later = await sourcesByName(own);
  let earlier: ReturnType<typeof sourcesByName> | undefined;
  const worktree = liveWorktree(services, session);
  const git = worktree && readWorktree(await changesIn(services, worktree), directory);
  return {
    directory,
    changed:
      git?.changed ??
      [...later]
        .filter(([, sources]) => sources.some(({ entry }) => EDITING_TOOLS.has(entry.label)))
        .map(([path]) => path),
    async read(path: string): Promise<Reading> {
      const inGit = await git?.read(path);
      if (inGit) return inGit;
      const earlierSources = (await (earlier ??= sourcesByName(shared))).get(path) ?? [];
      const since = git ? [] : (later.get(path) ?? []);
      const before = contentOnArrival(since[0]) ?? pictureOf(earlierSources).content;
      const after = since.length === 0 ? null : pictureOf([...earlierSources, ...since]).content;
      return {
        // A transcript gives a file that was created as empty before.
        before: before === '' ? ABSENT : versionOf(before),
        after: versionOf(after),
        arrival: since[0]?.entry.time ?? Infinity,
        isOwnCopy: false,
      };
    },
  };
}

const route = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/');
const versionOf = (text: string | null): FileVersion | null => (text === null ? null : { text });

/** Files are named from the session's directory, even above it, so that those of two worktrees pair up. */
function readWorktree({ worktree, git, tree, paths }: Changes, directory: string) {
  const [readBefore, readAfter] = [treeReader(git, worktree.base), treeReader(git, tree)];
  return {
    changed: paths.map((path) => route(directory, join(worktree.path, path))),
    async read(name: string): Promise<Reading | null> {
      const path = route(worktree.path, resolve(directory, name));
      if (path.startsWith('../') || isAbsolute(path)) return null;
      return { before: await readBefore(path), after: await readAfter(path), arrival: 0, isOwnCopy: true };
    },
  };
}

/** What a file held when a side first touched it. */
function contentOnArrival(source: Source | undefined): string | null {
  const [first] = source ? sightingsIn(source.conversation, source.entry, source.path) : [];
  if (first?.kind === 'whole' && first.before === undefined) return first.form === 'exact' ? first.text : null;
  return first && 'before' in first ? (first.before ?? null) : null;
}
