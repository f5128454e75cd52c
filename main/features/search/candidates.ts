import type { Touch } from '../../../contract/operations/search.ts';
import { baseName } from '../../../contract/paths.ts';
import type { SearchQuery } from '../../../contract/search-query.ts';
import { directoriesOf } from '../../../contract/sessions.ts';
import type { Session } from '../../../contract/views/session.ts';
import { listPlaces } from '../projects/places.ts';
import type { Services } from '../services.ts';
import { findTouches } from './find-files.ts';

export interface Candidates {
  /** Newest first; under `file:`, those that edited it come before those that read it. */
  sessions: Session[];
  touches: Map<number, Touch>;
}

const includes = (text: string | null, part: string): boolean =>
  text?.toLowerCase().includes(part.toLowerCase()) ?? false;

/** The sessions that a query's filters let through. */
export async function findCandidates(services: Services, { filters, after, before }: SearchQuery): Promise<Candidates> {
  if (Object.values(filters).flat().length === filters.in.length)
    return { sessions: services.sessions.list(), touches: new Map() };
  const directories = filters.project.length > 0 ? projectDirectories(services, filters.project) : null;
  const touches = filters.file.length > 0 ? await findTouches(services, filters.file) : new Map<number, Touch>();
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
