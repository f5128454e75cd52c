import { slugOfPlan } from '../../claude/store-layout.ts';
import { type ArchivedFile, filesStartingWith } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { readRevisions } from './revisions.ts';

/** Every revision of the plans that a session names, and of its subagents' plans. */
export function plansOf(library: Library, key: number): ArchivedFile[] {
  const revisions = readRevisions(library, key)?.all ?? [];
  return [...new Set(revisions.flatMap(({ facts }) => facts.slugs))].flatMap((slug) =>
    filesStartingWith(library, revisions[0]?.file.store ?? 0, `plans/${slug}`).filter(
      ({ path }) => slugOfPlan(path) === slug,
    ),
  );
}
