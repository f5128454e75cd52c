import type { Touch } from '../../../contract/operations/search.ts';
import { pathUnder } from '../../../contract/paths.ts';
import { literalPattern } from '../../../contract/words.ts';
import { pagesOfTouches } from '../../library/chunks.ts';
import { getFile } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { fileOfPiece } from '../../library/pieces.ts';
import { createJob } from '../../system/job.ts';
import { listPlaces } from '../projects/places.ts';
import type { Services } from '../services.ts';
import { decodeTouches } from './touches.ts';

/** For each piece of a transcript, the paths that it read or edited and that hold one of `parts`. */
async function* touchesHolding(library: Library, parts: string[]): AsyncGenerator<[piece: number, Touch[]]> {
  const [pattern, job] = [literalPattern(parts), createJob()];
  for (const page of pagesOfTouches(library)) {
    for (const { id, paths } of page)
      if (pattern.test(paths)) yield [id, decodeTouches(paths).filter(({ path }) => pattern.test(path))];
    await job.advance();
  }
}

/** By session, what it did to one of these files. An edit counts above a read. */
export async function findTouches(services: Services, wanted: string[]): Promise<Map<number, Touch>> {
  const { library } = services;
  const parts = wanted.flatMap((path) => spellingsOf(services, path));
  const found = new Map<number, Touch>();
  for await (const [piece, matches] of touchesHolding(library, parts)) {
    const touch = matches.find(({ edited }) => edited) ?? matches[0];
    const session = touch && getFile(library, fileOfPiece(library, piece) ?? 0)?.session;
    if (touch && session && !found.get(session)?.edited) found.set(session, touch);
  }
  return found;
}

/** An absolute path also stands for the same file in the repository's other worktrees. */
function spellingsOf(services: Services, wanted: string): string[] {
  const places = /^(\/|\w:)/.test(wanted) ? listPlaces(services) : [];
  const roots = places.flatMap(({ worktree, repository }) =>
    [worktree, repository].map((root) => ({ root, repository })),
  );
  const home = roots
    .filter(({ root }) => pathUnder(root, wanted) !== null)
    .toSorted((a, b) => b.root.length - a.root.length)[0];
  const siblings = roots.filter(({ repository }) => repository === home?.repository);
  const spellings = home
    ? siblings.map(({ root }) => `${root}/${pathUnder(home.root, wanted)}`)
    : [wanted.replace(/^\.\//, '')];
  return [...new Set(spellings.map((path) => path.replaceAll('\\', '/')))];
}

export async function completeFile(services: Services, text: string, limit: number): Promise<string[]> {
  const roots = listPlaces(services)
    .map(({ worktree }) => worktree)
    .toSorted((a, b) => b.length - a.length);
  const found = new Set<string>();
  for await (const [, matches] of touchesHolding(services.library, [text])) {
    for (const { path } of matches) {
      found.add(roots.map((root) => pathUnder(root, path)).find(Boolean) ?? path);
      if (found.size === limit) return [...found];
    }
  }
  return [...found];
}
