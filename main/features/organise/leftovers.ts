import { directoriesOf } from '../../../contract/sessions.ts';
import { listRunning } from '../../claude/running.ts';
import { pagesOfFilesUnder } from '../../library/files.ts';
import { findSessionKey } from '../../library/session-keys.ts';
import type { Services } from '../services.ts';
import { recordedPlace } from '../sessions/recorded-place.ts';

/**
 * What a project's folders hold besides its sessions: subagents whose transcript was never seen, and files of titles.
 * Such files have keys, but are listed nowhere. A folder that another session still uses is left alone.
 */
export function unlistedKeys(services: Services, keys: number[]): number[] {
  const { library, sessions } = services;
  const chosen = new Set(keys);
  const started = keys.filter((key) => sessions.get(key).started);
  const folders = Map.groupBy(started, (key) => `${sessions.get(key).store} ${recordedPlace(services, key).folder}`);
  return [...folders.values()].flatMap(([key = 0]) => {
    const { store } = sessions.get(key);
    const files = [...pagesOfFilesUnder(library, store, `projects/${recordedPlace(services, key).folder}`)].flat();
    const others = [...new Set(files.flatMap(({ session }) => session ?? []))].filter((other) => !chosen.has(other));
    // A CLI that has just started has written no message yet.
    const running = listRunning(sessions.storePath(key)).map(({ sessionId }) =>
      findSessionKey(library, store, sessionId),
    );
    return sessions.describe(others).length > 0 ? [] : others.filter((other) => !running.includes(other));
  });
}

/** The directories that only these sessions work in. */
export function unsharedDirectories({ sessions }: Services, keys: number[]): string[] {
  const chosen = new Set(keys);
  const others = sessions.list().filter(({ key }) => !chosen.has(key));
  return [
    ...new Set(sessions.describe(keys).flatMap(directoriesOf)).difference(new Set(others.flatMap(directoriesOf))),
  ];
}
