import { join } from 'node:path';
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
import { changesIn, liveWorktree } from './worktrees.ts';

/** A file at the fork point, and as each side left it. Null is unknown; an absent file is empty. */
export interface ForkedFile {
  path: string;
  /** As the left side has it, or else the right. */
  absolutePath: string;
  touched: Sides<boolean>;
  read(): Promise<{ base: string | null; contents: Sides<string | null> }>;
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
        const base = b.arrival < a.arrival ? (b.before ?? a.before) : (a.before ?? b.before);
        return { base, contents: both([a, b], ({ after }, index) => (touched[index] ? after : (after ?? base))) };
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
  const git = worktree && (await changesIn(services, worktree));
  const inGit = new Map(git?.paths.map((path) => [nameOf(join(worktree?.path ?? '', path)), path]));
  return {
    directory,
    changed: git
      ? [...inGit.keys()]
      : [...later]
          .filter(([, sources]) => sources.some(({ entry }) => EDITING_TOOLS.has(entry.label)))
          .map(([path]) => path),
    async read(path: string): Promise<{ before: string | null; after: string | null; arrival: number }> {
      const tracked = inGit.get(path);
      if (git && tracked !== undefined) return { ...(await git.read(tracked)), arrival: 0 };
      const before = (await (earlier ??= sourcesByName(shared))).get(path) ?? [];
      const since = git ? [] : (later.get(path) ?? []);
      return {
        arrival: since[0]?.entry.time ?? Infinity,
        before: contentOnArrival(since[0]) ?? pictureOf(before).content,
        after: since.length === 0 ? null : pictureOf([...before, ...since]).content,
      };
    },
  };
}

/** What a file held when a side first touched it. */
function contentOnArrival(source: Source | undefined): string | null {
  const [first] = source ? sightingsIn(source.conversation, source.entry, source.path) : [];
  if (first?.kind === 'whole' && first.before === undefined) return first.form === 'exact' ? first.text : null;
  return first && 'before' in first ? (first.before ?? null) : null;
}
