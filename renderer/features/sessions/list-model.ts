import { ancestorsOf } from '../../../contract/ancestors.ts';
import type { Place } from '../../../contract/operations/projects.ts';
import { directoriesOf } from '../../../contract/sessions.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { Scope } from '../../app/navigation.ts';
import { periodOf } from '../../ui/format.ts';

export interface ListItem {
  session: Session;
  /** Shown above the first session of a day. */
  heading: string | null;
  /** The row that it is nested under. */
  origin: Session | null;
  forks: number;
}

export function isInScope(session: Session, scope: Scope, places: Map<string, Place>, driven: Set<number>): boolean {
  if (scope.kind === 'archived') return session.archived;
  if (scope.kind === 'running') return session.running !== null || driven.has(session.key);
  if (scope.kind === 'pinned') return session.pinned;
  if (session.archived) return false;
  if (!('path' in scope)) return scope.kind === 'all' || !session.inStore;
  return directoriesOf(session).some((directory) => (places.get(directory)?.[scope.kind] ?? directory) === scope.path);
}

/** Forks follow the oldest ancestor that is listed, and a family takes the place of its foremost member. */
export function arrange(
  sessions: Session[],
  sort: 'lastActivity' | 'createdAt' | 'bytes',
  collapsed: Set<number>,
): ListItem[] {
  const parentIds = new Set(sessions.map(({ parentId }) => parentId));
  const parents = new Map(
    sessions.filter(({ id }) => parentIds.has(id)).map((session) => [`${session.store}/${session.id}`, session]),
  );
  const originOf = (session: Session): Session =>
    session.parentId === null
      ? session
      : (ancestorsOf(session, ({ store, parentId }) => parents.get(`${store}/${parentId}`)).at(-1) ?? session);
  const items: ListItem[] = [];
  let period = { heading: '', start: Infinity };
  for (const [origin, members] of Map.groupBy(
    sessions.toSorted((a, b) => b[sort] - a[sort]),
    originOf,
  )) {
    const time = members[0]?.[sort] ?? 0;
    const startsPeriod = sort !== 'bytes' && time < period.start;
    if (startsPeriod) period = periodOf(time);
    // In a cycle of parents, each is another's origin.
    const head = members.includes(origin) ? origin : (members[0] ?? origin);
    const forks = members.filter((member) => member !== head);
    items.push({ session: head, heading: startsPeriod ? period.heading : null, origin: null, forks: forks.length });
    if (!collapsed.has(head.key))
      for (const session of forks) items.push({ session, heading: null, origin: head, forks: 0 });
  }
  return items;
}
