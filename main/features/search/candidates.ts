import type { Touch } from '../../../contract/operations/search.ts';
import { baseName, pathUnder } from '../../../contract/paths.ts';
import type { SearchQuery } from '../../../contract/search-query.ts';
import { directoriesOf } from '../../../contract/sessions.ts';
import type { Session } from '../../../contract/views/session.ts';
import { listTouches } from '../../library/chunks.ts';
import { getFile } from '../../library/files.ts';
import { listPlaces } from '../projects/places.ts';
import type { Services } from '../services.ts';
import { decodeTouches } from './touches.ts';

export interface Candidates {
  /** Newest first; under `file:`, those that edited it come before those that read it. */
  sessions: Session[];
  touches: Map<number, Touch>;
}

const includes = (text: string | null, part: string): boolean =>
  text?.toLowerCase().includes(part.toLowerCase()) ?? false;

/** The sessions that a query's filters let through. */
export function findCandidates(services: Services, { filters, after, before }: SearchQuery): Candidates {
  if (Object.values(filters).flat().length === filters.in.length)
    return { sessions: services.sessions.list(), touches: new Map() };
  const directories = filters.project.length > 0 ? projectDirectories(services, filters.project) : null;
  const touches = filters.file.length > 0 ? findTouches(services, filters.file) : new Map<number, Touch>();
  const tags = new Set(filters.tag.map((tag) => tag.toLowerCase()));
  const sessions = services.sessions
    .list()
    .filter(
      (session) =>
        session.lastActivity >= after &&
        session.createdAt < before &&
        (directories === null || directoriesOf(session).some((each) => directories.has(each))) &&
        (filters.branch.length === 0 || filters.branch.some((branch) => includes(session.gitBranch, branch))) &&
        (tags.size === 0 || [...session.tags, session.sdkTag ?? ''].some((tag) => tags.has(tag.toLowerCase()))) &&
        (filters.file.length === 0 || touches.has(session.key)),
    );
  const edits = ({ key }: Session): number => Number(touches.get(key)?.edited ?? false);
  return { sessions: touches.size === 0 ? sessions : sessions.toSorted((a, b) => edits(b) - edits(a)), touches };
}

/** A project's exact name or path means that project alone; otherwise any whose name contains the text. */
function projectDirectories(services: Services, names: string[]): Set<string> {
  const places = listPlaces(services).map(({ directory, worktree, repository }) => ({
    directory,
    paths: [directory, worktree, repository],
  }));
  const matches = names.flatMap((name) => {
    const exact = places.filter(({ paths }) =>
      paths.some((path) => path === name || baseName(path).toLowerCase() === name.toLowerCase()),
    );
    return exact.length > 0
      ? exact
      : places.filter(({ paths }) => paths.some((path) => includes(baseName(path), name)));
  });
  return new Set(matches.map(({ directory }) => directory));
}

function findTouches(services: Services, wanted: string[]): Map<number, Touch> {
  const tests = wanted.map((path) => touchTest(services, path));
  const found = new Map<number, Touch>();
  for (const { file, paths } of listTouches(services.library)) {
    const matches = decodeTouches(paths).filter(({ path }) => tests.some((test) => test(path)));
    const touch = matches.find(({ edited }) => edited) ?? matches[0];
    const session = touch && getFile(services.library, file)?.session;
    if (touch && session && !found.get(session)?.edited) found.set(session, touch);
  }
  return found;
}

/** An absolute path also stands for the same file in the repository's other worktrees. */
function touchTest(services: Services, wanted: string): (path: string) => boolean {
  const places = /^(\/|\w:)/.test(wanted) ? listPlaces(services) : [];
  const roots = places.flatMap(({ worktree, repository }) =>
    [worktree, repository].map((root) => ({ root, repository })),
  );
  const home = roots
    .filter(({ root }) => pathUnder(root, wanted) !== null)
    .toSorted((a, b) => b.root.length - a.root.length)[0];
  const siblings = roots.filter(({ repository }) => repository === home?.repository);
  const spellings = home
    ? siblings.map(({ root }) => `${root}/${pathUnder(home.root, wanted)}`)
    : [wanted.replace(/^\.\//, '')];
  const parts = [...new Set(spellings.map((path) => path.replaceAll('\\', '/')))];
  return (path) => parts.some((part) => includes(path, part));
}

export function completeFile(services: Services, text: string, limit: number): string[] {
  const roots = listPlaces(services)
    .map(({ worktree }) => worktree)
    .toSorted((a, b) => b.length - a.length);
  const found = new Set<string>();
  for (const { paths } of listTouches(services.library)) {
    for (const { path } of decodeTouches(paths)) {
      if (includes(path, text)) found.add(roots.map((root) => pathUnder(root, path)).find(Boolean) ?? path);
      if (found.size === limit) return [...found];
    }
  }
  return [...found];
}
