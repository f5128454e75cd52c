import type { FeatureHandlers } from '../../../contract/operations.ts';
import type { Hit } from '../../../contract/operations/search.ts';
import { parseQuery, type SearchQuery } from '../../../contract/search-query.ts';
import type { Session } from '../../../contract/views/session.ts';
import { readState } from '../../library/session-states.ts';
import { createJob } from '../../system/job.ts';
import { pullRequestIn } from '../../transcript/facts.ts';
import type { Services } from '../services.ts';
import { findCandidates } from './candidates.ts';
import { completeFile } from './find-files.ts';
import { findHits, type Search } from './find-hits.ts';
import { createMatcher } from './matcher.ts';
import { reportWhenSlow } from './progress.ts';
import { createSieve } from './sieve.ts';
import { findTrail, findUuid } from './trail.ts';

const FILE_COMPLETIONS = 8;

export function searchHandlers(services: Services): FeatureHandlers<'search'> {
  const sieve = createSieve(services.library);
  const latest = new Map<string, symbol>();
  services.onClose(() => sieve.release());
  // Forgetting a session can hand its sidecars to a fork.
  services.onEvent((event) => event.type === 'sessions.changed' && event.removed.length > 0 && sieve.release());

  return {
    async 'search.query'({ text, limit, onePerSession, within, channel }) {
      const ticket = Symbol();
      latest.set(channel, ticket);
      const query = within === undefined ? readQuery(text) : { ...parseQuery('in:prompt|reply|tool'), terms: [text] };
      const matcher = createMatcher(services.library, query);
      const chunks = Map.groupBy(await sieve.sift(query.terms), ({ session }) => session);
      const candidates =
        within === undefined
          ? await findCandidates(services, query)
          : { sessions: [services.sessions.get(within)], touches: new Map() };
      const hits: Hit[] = [];
      const report = (found: Hit[]): void =>
        services.emit({ type: 'search.progress', channel, text, terms: query.terms, hits: found });
      const job = createJob(undefined, onePerSession ? reportWhenSlow(hits, report) : undefined);
      for (const hit of findHits({
        query,
        candidates,
        chunks,
        onePerSession,
        isInherited: inheritanceTest(services, candidates.sessions),
        matcher,
      })) {
        if (hit && hits.push(hit) === limit) break;
        await job.advance();
        if (latest.get(channel) !== ticket) return null;
      }
      return {
        hits: within === undefined ? hits : hits.toSorted(inReadingOrder),
        terms: query.terms,
        more: hits.length === limit,
      };
    },
    'search.trail': ({ session, spot }) => findTrail(services, session, spot, sieve),
    'search.uuid': ({ session, spot }) => findUuid(services, session, spot, sieve),
    'search.files': ({ text }) => completeFile(services, text, FILE_COMPLETIONS),
  };
}

/** A pasted pull-request address often ends in `/files` or a comment's anchor. */
function readQuery(text: string): SearchQuery {
  const query = parseQuery(text);
  return { ...query, terms: query.terms.map((term) => (term.startsWith('https://') && pullRequestIn(term)) || term) };
}

function inheritanceTest({ library }: Services, searched: Session[]): Search['isInherited'] {
  const ends = new Map<number, number[]>();
  return ({ key, parentId }, file, offset) => {
    if (parentId === null) return false;
    const find = (): string | null | undefined =>
      searched.some(({ id }) => id === parentId) ? readState(library, key).lineage?.inherited : null;
    const [inheritedFile, lastOffset = -1] = ends.getOrInsertComputed(key, () => find()?.split(':').map(Number) ?? []);
    return file === inheritedFile && offset <= lastOffset;
  };
}

function inReadingOrder(a: Hit, b: Hit): number {
  return a.time - b.time || (a.spot?.offset ?? 0) - (b.spot?.offset ?? 0);
}
