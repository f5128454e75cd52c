import type { Place } from '../../../contract/operations/projects.ts';
import { claudeWorktreeOf, pathUnder } from '../../../contract/paths.ts';
import { directoriesOf } from '../../../contract/sessions.ts';
import type { Session } from '../../../contract/views/session.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { readKnownDirectory, rememberDirectory } from '../../library/known-directories.ts';
import { userHome } from '../../system/locations.ts';
import { type Checkout, findCheckout, isDirectory, listedWorktrees } from '../../system/repository.ts';
import type { Services } from '../services.ts';

/** The worktree and repository of a directory. For one that is gone, the best evidence left. */
export function placeOfDirectory({ library, env }: Pick<Services, 'library' | 'env'>, directory: string): Place {
  const exists = isDirectory(directory);
  const known = readKnownDirectory(library, directory);
  const remembered = exists ? null : (known ?? claudeWorktreeOf(directory));
  const checkout: Checkout = remembered ??
    findCheckout(directory, userHome(env)) ?? { worktree: directory, repository: directory };
  const isNews =
    checkout.repository !== (known?.repository ?? directory) || checkout.worktree !== (known?.worktree ?? directory);
  if (exists && isNews) rememberDirectory(library, directory, checkout);
  return { directory, exists, ...checkout };
}

export function listPlaces(services: Services): Place[] {
  const directories = new Set(services.sessions.list().flatMap(directoriesOf));
  const places = [...directories].map((directory) => placeOfDirectory(services, directory));
  if (places.every((place) => place.exists)) return places;

  // Git goes on listing a worktree whose folder was deleted before Reprise first saw it.
  const repositories = new Set(places.filter((place) => place.exists).map((place) => place.repository));
  const listed = [...repositories].flatMap((repository) =>
    listedWorktrees(repository).map((worktree) => ({ worktree, repository })),
  );
  return places.map((place) => ({
    ...place,
    ...(place.exists ? null : listed.find(({ worktree }) => pathUnder(worktree, place.directory) !== null)),
  }));
}

/** Where a session whose worktree is gone could go on. */
export function mainWorktreeFor(services: Services, directory: string): string | null {
  const place = listPlaces(services).find((each) => each.directory === directory);
  return place && place.repository !== directory && isDirectory(place.repository) ? place.repository : null;
}

/** A session from another machine has no folder until it is given one, even if its path happens to exist here. */
export function hasFolder({ library }: Services, { key, cwd }: Session): boolean {
  const { foreign, directory } = readAnnotations(library, key);
  return cwd !== null && isDirectory(cwd) && (!foreign || directory !== undefined);
}
