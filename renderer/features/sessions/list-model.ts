import { ancestorsOf } from '../../../contract/ancestors.ts';
import type { Place } from '../../../contract/operations/projects.ts';
import { directoriesOf } from '../../../contract/sessions.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { Scope } from '../../app/navigation.ts';
import { periodStart } from '../../ui/format.ts';

export interface ListItem {
  session: Session;
  /** For the first session of a day or month, a time in it. */
  period: number | null;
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

/** Someone who pinned or archived a hidden session, or asks what is running, wants to see it. */
export function isListed({ hidden }: Session, scopeKind: string, showHidden: boolean): boolean {
  return hidden === null || showHidden || scopeKind === 'pinned' || scopeKind === 'archived' || scopeKind === 'running';
}

/** Forks follow the oldest ancestor that is listed, and a family takes the place of its foremost member. */
export function arrange(
  newestFirst: Session[],
  sort: 'lastActivity' | 'createdAt' | 'bytes',
  collapsed: Set<number>,
): ListItem[] {
  const sorted = sort === 'lastActivity' ? newestFirst : newestFirst.toSorted((a, b) => b[sort] - a[sort]);
  const familyOf = findFamilies(sorted);
  const items: ListItem[] = [];
  let start = Infinity;
  for (const session of sorted) {
    const family = familyOf.get(session);
    if (family && family.foremost !== session) continue;
    const startsPeriod = sort !== 'bytes' && session[sort] < start;
    if (startsPeriod) start = periodStart(session[sort]);
    const head = family?.head ?? session;
    const period = startsPeriod ? session[sort] : null;
    items.push({ session: head, period, origin: null, forks: family?.forks.length ?? 0 });
    if (family && !collapsed.has(head.key))
      for (const fork of family.forks) items.push({ session: fork, period: null, origin: head, forks: 0 });
  }
  return items;
}

interface Family {
  head: Session;
  forks: Session[];
  foremost: Session | undefined;
}

/** Of the few sessions that are forks or have some. */
function findFamilies(sorted: Session[]): Map<Session, Family> {
  const parentIds = new Set(sorted.filter(({ parentId }) => parentId !== null).map(({ parentId }) => parentId));
  const kin = sorted.filter(({ id, parentId }) => parentId !== null || parentIds.has(id));
  const byId = new Map(kin.map((session) => [`${session.store}/${session.id}`, session]));
  const originOf = (session: Session): Session =>
    ancestorsOf(session, ({ store, parentId }) => byId.get(`${store}/${parentId}`)).at(-1) ?? session;
  const familyOf = new Map<Session, Family>();
  for (const [origin, members] of Map.groupBy(kin, originOf)) {
    // In a cycle of parents, each is another's origin.
    const head = members.includes(origin) ? origin : (members[0] ?? origin);
    const family = { head, forks: members.filter((member) => member !== head), foremost: members[0] };
    for (const member of members) familyOf.set(member, family);
  }
  return familyOf;
}
