import { type ArchivedFile, filesOfSession, revisionsOf } from '../../library/files.ts';
import { borrowedSidecars } from '../forks/borrowed-sidecars.ts';
import type { Services } from '../services.ts';
import { readRevisions } from '../sessions/revisions.ts';

/** Every revision of every file that a session shows: its plans, the sidecars that it borrows, and its own. */
export function filesShownBy(services: Services, key: number): ArchivedFile[] {
  const { library, sessions } = services;
  const slugs = new Set(readRevisions(library, key)?.all.flatMap(({ facts }) => facts.slugs));
  const plans = [...slugs].flatMap((slug) => revisionsOf(library, sessions.get(key).store, `plans/${slug}.md`));
  return [...plans, ...borrowedSidecars(services, key), ...filesOfSession(library, key)];
}
