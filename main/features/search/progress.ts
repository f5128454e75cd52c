import type { Hit } from '../../../contract/operations/search.ts';

/** Most searches have ended by then, and are drawn only once. */
const FIRST_HITS_MS = 20;
/** Longer than between two keys, so that the last results stay while the user types. */
const NO_HITS_MS = 200;

/** Returns a function for a search to call now and then. Once the search is slow, it reports each change in `hits`. */
export function reportWhenSlow(hits: Hit[], report: (hits: Hit[]) => void): () => void {
  const start = performance.now();
  let reported = -1;
  return () => {
    const isSlow = performance.now() - start >= (hits.length > 0 ? FIRST_HITS_MS : NO_HITS_MS);
    if (!isSlow || hits.length === reported) return;
    reported = hits.length;
    report([...hits]);
  };
}
