import { directoriesOf } from '../../../contract/sessions.ts';
import { listRunning } from '../../claude/running.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { pagesOfFilesUnder } from '../../library/files.ts';
import { findSessionKey, sessionIdentity } from '../../library/session-keys.ts';
import { directoryNamedIn } from '../import/named-directory.ts';
import { placeOfDirectory } from '../projects/places.ts';
import type { Services } from '../services.ts';
import { recordedPlace } from '../sessions/recorded-place.ts';

const UUID = /^[\da-f-]{36}$/i;

/**
 * What a project's folders hold besides its sessions: subagents whose transcript was never seen, and files of titles.
 * Such files have keys, but are listed nowhere. A folder that another session still uses is left alone.
 */
export function unlistedKeys(services: Services, keys: number[]): number[] {
  const { library, sessions } = services;
  const chosen = new Set(keys);
  const started = keys.filter((key) => sessions.get(key).started);
  const folders = Map.groupBy(started, (key) => `${sessions.get(key).store} ${recordedPlace(services, key).folder}`);
  const repositories = new Set(
    sessions.describe(keys).map(({ cwd }) => placeOfDirectory(services, cwd ?? '').repository),
  );
  return [...folders.values()].flatMap(([key = 0]) => {
    const [{ store }, { folder }] = [sessions.get(key), recordedPlace(services, key)];
    const files = [...pagesOfFilesUnder(library, store, `projects/${folder}`)]
      .flat()
      .filter(({ session }) => !chosen.has(session ?? key));
    const others = new Set(files.map(({ session }) => session ?? 0));
    if (sessions.describe([...others]).length > 0) return [];
    // A CLI that has just started has written no message yet.
    for (const { sessionId } of listRunning(sessions.storePath(key)))
      others.delete(findSessionKey(library, store, sessionId) ?? 0);
    // Projects can share a folder.
    for (const file of files.filter(({ role }) => role === 'subagent')) {
      const directory = directoryNamedIn(readFileBytes(library, file).take(1).toArray(), folder);
      if (directory !== null && !repositories.has(placeOfDirectory(services, directory).repository))
        others.delete(file.session ?? 0);
    }
    // Any other name could be that of a folder in every project, and a key spans them all.
    return [...others].filter((other) => UUID.test(sessionIdentity(library, other)?.id ?? ''));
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
