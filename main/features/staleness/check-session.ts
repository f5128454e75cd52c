import type { Hunk } from '../../../contract/views/conversation.ts';
import type { FileScope, SeenFile, StalenessReport } from '../../../contract/views/staleness.ts';
import { placeOf, sessionDirectory } from '../../claude/store-layout.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { userHome } from '../../system/locations.ts';
import type { Services } from '../services.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { createFileChecker, type FileChecker } from './check-file.ts';
import { lookAt } from './disk.ts';
import { FOR_DISPLAY } from './line-diff.ts';
import { type Inquiry, mayLookAt, reportStaleness } from './report.ts';
import { findSeenFiles, pictureOf, type Whereabouts } from './seen-files.ts';
import { judge } from './verdict.ts';

export interface CheckOptions {
  everything?: boolean;
  /** Where the session's directory is now, if not where the library has it. */
  directory?: string;
  withoutGit?: boolean;
}

const checkers = new WeakMap<Services, FileChecker>();

export function whereaboutsOf({ library, sessions, env }: Services, key: number, directory?: string): Whereabouts {
  const primary = readRevisions(library, key)?.primary;
  const recorded = primary ? sessionDirectory(primary.facts, placeOf(primary.file.path)?.folder) : null;
  return { recorded, now: directory ?? sessions.get(key).cwd, home: userHome(env) };
}

async function inquiryOf(
  services: Services,
  key: number,
  directory?: string,
  load = services.conversations.load,
): Promise<Pick<Inquiry, 'conversation' | 'whereabouts' | 'confined'>> {
  const conversation = await load(key);
  const notes = readAnnotations(services.library, key);
  const whereabouts = whereaboutsOf(services, key, directory);
  const confined = notes.foreign ?? false;
  // Until the user has chosen a folder for it, a session from another machine has none.
  if (confined) whereabouts.now = directory ?? notes.directory ?? null;
  return { conversation, whereabouts, confined };
}

const checkerOf = (services: Services): FileChecker => checkers.getOrInsertComputed(services, createFileChecker);

export async function checkSession(
  services: Services,
  key: number,
  { everything = false, directory, withoutGit }: CheckOptions = {},
): Promise<StalenessReport> {
  const gitEnv = withoutGit ? null : await services.shellEnv();
  const inquiry = { ...(await inquiryOf(services, key, directory)), gitEnv };
  return reportStaleness(
    checkerOf(services),
    inquiry,
    await findSeenFiles(inquiry.conversation, inquiry.whereabouts, everything),
  );
}

/** For a row of the list, so it runs no git and loads no long session. */
export async function countStaleFiles(services: Services, key: number): Promise<number> {
  const inquiry = { ...(await inquiryOf(services, key, undefined, services.conversations.loadContext)), gitEnv: null };
  const seen = await findSeenFiles(inquiry.conversation, inquiry.whereabouts, false);
  const { files } = await reportStaleness(checkerOf(services), inquiry, seen);
  return files.filter(({ warns }) => warns).length;
}

export async function checkOutsideContext(
  services: Services,
  key: number,
  scope: FileScope,
  limit: number,
): Promise<{ files: SeenFile[]; total: number }> {
  const inquiry = { ...(await inquiryOf(services, key)), gitEnv: await services.shellEnv() };
  const seen = (await findSeenFiles(inquiry.conversation, inquiry.whereabouts, true)).filter(
    (file) => file.scope === scope,
  );
  const { files } = await reportStaleness(checkerOf(services), inquiry, seen.slice(0, limit));
  return { files, total: seen.reduce((sum, { paths }) => sum + paths.size, 0) };
}

export async function diffSeenFile(services: Services, key: number, path: string): Promise<Hunk[]> {
  const inquiry = await inquiryOf(services, key);
  const find = async (everything: boolean) =>
    (await findSeenFiles(inquiry.conversation, inquiry.whereabouts, everything)).find(({ paths }) => paths.has(path));
  const seen = (await find(false)) ?? (await find(true));
  const disk = seen && mayLookAt(inquiry, path) ? lookAt(path) : null;
  if (!seen || !disk || disk.kind === 'unreadable') return [];
  return judge(pictureOf(seen.sources), disk.kind === 'file' ? disk.read() : Buffer.alloc(0), FOR_DISPLAY).hunks;
}
