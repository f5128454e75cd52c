import { useEffect, useState } from 'react';
import type { SearchResult } from '../../../contract/operations/search.ts';
import { onEvent } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';

const PAGE = 20;
const CHANNEL = 'list';

interface Results extends SearchResult {
  error?: string;
  /** The search has ended, and these are its hits. */
  isCurrent: boolean;
  /** These are the first hits of a search that goes on. */
  isPartial: boolean;
  showMore: () => void;
}

/** The sessions that match `text`. It searches again when `version` changes. */
export function useResults(text: string, version: unknown): Results {
  const [paging, setPaging] = useState({ text, limit: PAGE });
  const limit = paging.text === text ? paging.limit : PAGE;
  const input = { text, limit, onePerSession: true, channel: CHANNEL };
  const { value, error, isCurrent } = useQuery('search.query', input, version);
  const [soFar, setSoFar] = useState<Pick<SearchResult, 'hits' | 'terms'> | null>(null);
  useEffect(
    () => onEvent('search.progress', (event) => event.channel === CHANNEL && event.text === text && setSoFar(event)),
    [text],
  );
  if (soFar && isCurrent) setSoFar(null);
  // A search for more starts from the top, and would take away hits that are on screen.
  const partial = !isCurrent && limit === PAGE ? soFar : null;
  const { hits = [], terms = [] } = partial ?? value ?? {};
  return {
    hits,
    terms,
    more: !partial && (value?.more ?? false),
    error: partial ? undefined : error,
    isCurrent,
    isPartial: partial !== null,
    showMore: () => setPaging({ text, limit: 2 * limit }),
  };
}
