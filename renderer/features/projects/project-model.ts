import type { Place } from '../../../contract/operations/projects.ts';
import { baseName } from '../../../contract/paths.ts';
import { directoriesOf } from '../../../contract/sessions.ts';
import type { Session } from '../../../contract/views/session.ts';

export interface Project {
  path: string;
  name: string;
  exists: boolean;
  sessions: Session[];
  worktrees: Project[];
}

/** Repositories by name, each with its worktrees if it has several. */
export function groupProjects(sessions: Session[], places: Map<string, Place>): Project[] {
  const byDirectory = new Map(
    [...places].map(([directory, place]) => [directory, { place, sessions: new Array<Session>() }]),
  );
  for (const session of sessions) {
    for (const directory of directoriesOf(session)) {
      const own = byDirectory.get(directory)?.sessions;
      if (own?.at(-1) !== session) own?.push(session);
    }
  }
  const members = [...byDirectory.values()].filter((member) => member.sessions.length > 0);
  const group = (list: typeof members, level: 'repository' | 'worktree'): Project[] => {
    const groups = [...Map.groupBy(list, ({ place }) => place[level])];
    const namesakes = Map.groupBy(groups, ([path]) => baseName(path));
    const projects = groups.map(([path, own]) => ({
      path,
      name: namesakes.get(baseName(path))?.length === 1 ? baseName(path) : path.split(/[\\/]/).slice(-2).join('/'),
      exists: own.some(({ place }) => place.exists || place.worktree !== path),
      sessions: union(own.map((member) => member.sessions)),
      worktrees:
        level === 'repository' && own.some(({ place }) => place.worktree !== path) ? group(own, 'worktree') : [],
    }));
    return projects.toSorted(
      (a, b) => Number(b.exists) - Number(a.exists) || (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1),
    );
  };
  return group(members, 'repository');
}

function union(lists: Session[][]): Session[] {
  return (lists.length === 1 && lists[0]) || [...new Set(lists.flat())];
}
