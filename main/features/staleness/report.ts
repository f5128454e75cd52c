import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { pathUnder } from '../../../contract/paths.ts';
import type { Advice, SeenFile, StalenessReport } from '../../../contract/views/staleness.ts';
import { gitIn } from '../../system/git.ts';
import { createJob } from '../../system/job.ts';
import { findCheckout, isDirectory, isLocalPath } from '../../system/repository.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import { entryKey } from '../../transcript/entry.ts';
import type { FileChecker, Finding } from './check-file.ts';
import { findMoves } from './moves.ts';
import { findAnnouncements, writeNotice } from './notice.ts';
import { pictureOf, type Seen, type Whereabouts } from './seen-files.ts';

export interface Inquiry {
  conversation: Conversation;
  whereabouts: Whereabouts;
  /** For a session from another machine: no file outside its directory is looked at. */
  confined: boolean;
  /** The environment to run git in. Without one, a file that moved counts as deleted. */
  gitEnv: NodeJS.ProcessEnv | null;
}

const STALE = new Set(['changed', 'deleted', 'moved']);
const UNCHECKABLE_TOOLS = new Set(['Bash', 'Grep', 'Glob']);
const TEMPORARY_FOLDERS = ['/tmp', '/private/tmp', '/var/tmp', '/var/folders', '/private/var/folders', tmpdir()];
const FEW_FILES = 3;
const MUCH_TEXT = 40_000;

export async function reportStaleness(
  check: FileChecker,
  inquiry: Inquiry,
  seenFiles: Seen[],
): Promise<StalenessReport> {
  const { conversation, whereabouts } = inquiry;
  const directory = whereabouts.now;
  const directoryMissing = directory === null || !isDirectory(directory);
  const job = createJob();
  const checked: { seen: Seen; path: string; finding: Finding }[] = [];
  for (const seen of seenFiles) {
    for (const path of seen.paths) {
      const obstacle = directoryMissing
        ? 'The project’s folder is gone.'
        : mayLookAt(inquiry, path)
          ? null
          : 'It is outside the project’s folder.';
      checked.push({ seen, path, finding: obstacle === null ? check(seen, path) : notChecked(obstacle) });
    }
    await job.advance();
  }
  const moves = await movesOf(
    inquiry,
    checked.filter(({ finding }) => finding.state === 'deleted'),
  );
  const wasAnnounced = findAnnouncements(conversation);

  const results = checked.map(({ seen, path, finding: { revision, weight, rows, ...found } }) => {
    const movedTo = moves.get(path) ?? null;
    const state = movedTo === null ? found.state : 'moved';
    const quiet = quietReason(seen, path, whereabouts);
    const warns = STALE.has(state) && seen.scope === 'context' && quiet === null;
    const announced = warns && wasAnnounced({ ...found, path, state, movedTo, revision }, seen.sources.at(-1)?.entry);
    const outdated = STALE.has(state) ? (rows ?? seen.sources.map(({ entry }) => entryKey(entry))) : [];
    const file: SeenFile = {
      ...found,
      path,
      state,
      movedTo,
      scope: seen.scope,
      quiet,
      warns,
      announced,
      rows: outdated,
    };
    return { file, revision, weight: seen.scope === 'context' && quiet === null ? weight : 0 };
  });
  const stale = results.filter(({ file }) => file.warns);
  const weigh = (list: typeof results): number => list.reduce((sum, { weight }) => sum + weight, 0);
  const staleShare = weigh(stale) / Math.max(1, weigh(results));
  const notice = writeNotice(
    stale.filter(({ file }) => !file.announced).map(({ file, revision }) => ({ ...file, revision })),
  );
  const muchIsStale = staleShare >= 0.5 && (stale.length > FEW_FILES || weigh(stale) >= MUCH_TEXT);
  const advice: Advice = muchIsStale ? 'start-fresh' : notice === null ? 'resume' : 'resume-with-notice';
  return {
    directory,
    directoryMissing,
    files: results.map(({ file }) => file),
    advice,
    staleShare,
    notice,
    unchecked: uncheckedOutput(conversation),
  };
}

function notChecked(detail: string): Finding {
  return { state: 'unknown', detail, lineChanges: null, revision: '', weight: 0 };
}

export function mayLookAt(
  { confined, whereabouts: { now } }: Pick<Inquiry, 'confined' | 'whereabouts'>,
  path: string,
): boolean {
  if (!confined) return true;
  if (now === null || !isLocalPath(path) || pathUnder(now, path) === null) return false;
  try {
    return pathUnder(realpathSync(now), realpathSync(path)) !== null;
  } catch {
    return true;
  }
}

function quietReason({ sources }: Seen, path: string, { now }: Whereabouts): SeenFile['quiet'] {
  if (sources.some(({ entry }) => entry.label === 'instructions')) return 'reloaded';
  if (now !== null && pathUnder(now, path) !== null) return null;
  const temporary = TEMPORARY_FOLDERS.find((folder) => pathUnder(folder, path) !== null);
  if (temporary === undefined) return null;
  // When the project itself is in the temporary folder, its neighbours there are projects too.
  const top = (each: string): string | undefined => pathUnder(temporary, each)?.split('/')[0];
  return now !== null && top(now) === top(path) ? null : 'temporary';
}

async function movesOf(
  { whereabouts: { now, home }, gitEnv }: Inquiry,
  deleted: { seen: Seen; path: string }[],
): Promise<Map<string, string>> {
  const root = deleted.length > 0 && now !== null ? findCheckout(now, home)?.worktree : undefined;
  if (root === undefined || gitEnv === null) return new Map();
  const gone = deleted.map(({ seen, path }) => {
    let picture: ReturnType<typeof pictureOf> | undefined;
    return [path, () => (picture ??= pictureOf(seen.sources))] as const;
  });
  const since = deleted.reduce(
    (earliest, { seen }) => Math.min(earliest, seen.sources.at(-1)?.entry.time ?? 0),
    Date.now(),
  );
  return findMoves(gitIn(root, gitEnv), root, new Map(gone), since - 1000);
}

function uncheckedOutput({ context }: Conversation): StalenessReport['unchecked'] {
  const calls = context.filter(
    ({ kind, label, path }) => kind === 'tool_use' && UNCHECKABLE_TOOLS.has(label) && path === '',
  );
  return calls[0] ? { count: calls.length, oldest: calls[0].time } : null;
}
