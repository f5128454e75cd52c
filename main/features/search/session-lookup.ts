// Walking thousands of sessions takes longer than finding a rare word, so each list is walked once.
import type { Session } from '../../../contract/views/session.ts';

const handles = new WeakMap<Session[], string>();
const positions = new WeakMap<Session[], Map<number, number>>();

/** The ids, pull requests and titles of these sessions, as one text. */
export function allHandles(sessions: Session[]): string {
  return handles.getOrInsertComputed(sessions, () =>
    sessions
      .map(
        ({ id, pullRequests, name, generatedTitle }) =>
          `${id} ${pullRequests.join(' ')} ${name ?? ''} ${generatedTitle ?? ''}`,
      )
      .join('\n'),
  );
}

/** Those of the sessions that have these keys, in the order of the list. */
export function pickSessions(sessions: Session[], keys: Iterable<number>): Session[] {
  const positionOf = positions.getOrInsertComputed(
    sessions,
    () => new Map(sessions.map(({ key }, index) => [key, index])),
  );
  const picked = Int32Array.from(keys, (key) => positionOf.get(key) ?? -1).toSorted();
  return Array.from(picked, (position) => sessions[position]).filter((session) => session !== undefined);
}
