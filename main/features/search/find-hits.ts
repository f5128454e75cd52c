import type { Hit } from '../../../contract/operations/search.ts';
import { type SearchQuery, TEXT_SOURCES } from '../../../contract/search-query.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { ChunkHead } from '../../library/chunks.ts';
import type { Candidates } from './candidates.ts';
import { type Message, TextKind } from './chunks.ts';
import type { Matcher } from './matcher.ts';
import { allHandles, pickSessions } from './session-lookup.ts';

export interface Search {
  query: SearchQuery;
  matcher: Matcher;
  candidates: Candidates;
  /** Those that may hold a match, by session. */
  chunks: Map<number, ChunkHead[]>;
  onePerSession: boolean;
  /** Whether a fork has a message from its parent, where it will be found instead. */
  isInherited(session: Session, file: number, offset: number): boolean;
}

const ID_PREFIX = /^[\da-f]{8}[\da-f-]*$/i;

/** Hits, best first. Yields null after each stretch of work, so that the caller can let other work in, or stop. */
export function* findHits(search: Search): Generator<Hit | null> {
  const { query, candidates, onePerSession } = search;
  const done = new Set<number>();
  for (const hit of sessionHits(search)) {
    if (done.has(hit.session)) continue;
    done.add(hit.session);
    yield hit;
  }
  if (query.terms.length === 0) return;

  const withChunks = pickSessions(candidates.sessions, search.chunks.keys());
  const kinds: number[] = TEXT_SOURCES.filter(
    (source) => query.filters.in.length === 0 || query.filters.in.includes(source),
  ).map((source) => TextKind[source]);
  for (const rank of [
    kinds.filter((kind) => kind === TextKind.prompt),
    kinds.filter((kind) => kind !== TextKind.prompt),
  ]) {
    const seen = new Set<string>();
    for (const session of withChunks) {
      if (onePerSession && done.has(session.key)) continue;
      for (const hit of messageHits(search, session, rank, (message) => isFirstSight(seen, message))) {
        yield hit;
        if (hit === null || !onePerSession) continue;
        done.add(session.key);
        break;
      }
    }
  }
}

/** Hits on a session as a whole: its id, a pull request that it opened, its name, or a file that it touched. */
function* sessionHits({
  query: { terms, filters },
  matcher,
  candidates: { sessions, touches },
}: Search): Generator<Hit> {
  const hit = ({ key, lastActivity }: Session, snippet: string, source: Hit['source'] = 'title'): Hit => ({
    session: key,
    source,
    spot: null,
    snippet,
    time: lastActivity,
  });
  if (terms.length === 0) {
    for (const session of sessions) {
      const touch = touches.get(session.key);
      yield touch
        ? { ...hit(session, `${touch.edited ? 'Edited' : 'Read'} ${touch.path}`, 'file'), touch }
        : hit(session, session.title);
    }
    return;
  }
  if (filters.in.length > 0 || !matcher.matches(allHandles(sessions))) return;
  const [only = ''] = terms.length === 1 ? terms : [];
  const prefix = ID_PREFIX.test(only) ? only.toLowerCase() : null;
  const matches = (title: string | null): boolean => title !== null && matcher.matches(title);
  const byId: Hit[] = [];
  const byPullRequest: Hit[] = [];
  const byName: Hit[] = [];
  sessions.forEach((session) => {
    const { id, pullRequests, name, generatedTitle } = session;
    if (id === only || (prefix !== null && id.startsWith(prefix))) byId.push(hit(session, id));
    else if (pullRequests.includes(only)) byPullRequest.push(hit(session, `Opened ${only}`));
    else if (matches(name)) byName.push(hit(session, session.title));
    else if (matches(generatedTitle)) byName.push(hit(session, generatedTitle ?? ''));
  });
  yield* [...byId, ...byPullRequest, ...byName];
}

function* messageHits(
  { chunks, matcher, isInherited }: Search,
  session: Session,
  kinds: number[],
  isNew: (message: Message) => boolean,
): Generator<Hit | null> {
  const own = chunks.get(session.key)?.filter(({ kind }) => kinds.includes(kind)) ?? [];
  for (const chunk of own.toSorted((a, b) => b.id - a.id)) {
    for (const message of matcher.messagesIn(chunk)) {
      if (isInherited(session, chunk.file, message.offset) || !isNew(message)) continue;
      const { offset, part, text, time } = message;
      const source = TEXT_SOURCES[chunk.kind] ?? 'tool';
      yield {
        session: session.key,
        source,
        spot: { file: chunk.file, offset, part },
        snippet: matcher.snippet(text),
        time: time || session.lastActivity,
      };
    }
    yield null;
  }
}

/** Forks of a parent that is gone, and revisions of one file, repeat lines too. */
function isFirstSight(seen: Set<string>, { id, origin, part, text }: Message): boolean {
  const [own, inherited] = [`${id} ${part} ${text.length}`, `${origin} ${part} ${text.length}`];
  const isFirst = origin === 0 || !(seen.has(own) || seen.has(inherited));
  seen.add(own).add(inherited);
  return isFirst;
}
