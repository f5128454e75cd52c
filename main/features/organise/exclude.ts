import type { ProjectLevel } from '../../../contract/operations/organise.ts';
import { listStores } from '../../library/stores.ts';
import { setExcluded } from '../../library/tombstones.ts';
import { isExcluded } from '../import/exclusions.ts';
import { wantedPaths } from '../import/wanted-paths.ts';
import { listPlaces } from '../projects/places.ts';
import type { Services } from '../services.ts';
import { recordedPlace } from '../sessions/recorded-place.ts';

/** Stops importing from the repository or worktree that these sessions belong to. */
export function excludeProject(services: Services, keys: number[], level: ProjectLevel): void {
  const { library, sessions } = services;
  const places = new Map(listPlaces(services).map((place) => [place.directory, place]));
  const entries = keys.flatMap((key) => {
    const { store, cwd, started } = sessions.get(key);
    const place = places.get(cwd ?? '');
    // The main worktree's path would stand for the whole repository.
    const path = level === 'worktree' && place?.worktree === place?.repository ? undefined : place?.[level];
    const own = new Set(path === undefined ? [] : [path]);
    const folder = started ? recordedPlace(services, key).folder : null;
    if (folder !== null && !isExcluded(library, own, { folder, directory: cwd })) own.add(folder);
    return [...own].map((entry) => ({ store, entry }));
  });
  library.archive.write(() => {
    for (const { store, entry } of entries) setExcluded(library, store, entry, true);
  });
  for (const store of listStores(library)) {
    const isWanted = wantedPaths(library, store);
    sessions.dropPreviews((preview) => preview.store === store.id && !isWanted(preview.path));
  }
}
