import { Search } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import type { Hit } from '../../../contract/operations/search.ts';
import { baseName } from '../../../contract/paths.ts';
import { count } from '../../../contract/words.ts';
import { focusOn, useNavigation } from '../../app/navigation.ts';
import { useQuery } from '../../client/use-query.ts';
import { timeAgo } from '../../ui/format.ts';
import { keepInView } from '../../ui/keep-in-view.ts';
import { Marked } from '../../ui/marked.tsx';
import { Busy, Empty } from '../../ui/states.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useOverview } from '../import/store.ts';
import { useSessions } from '../sessions/store.ts';
import { openHit, useSearch } from './store.ts';

const PAGE = 20;
const SOURCE_LABELS: Record<Hit['source'], string | null> = {
  title: null,
  file: null,
  prompt: 'Prompt',
  reply: 'Reply',
  tool: 'Tool',
};
const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

export function SearchResults() {
  const text = useSearch((state) => state.text);
  const current = useNavigation((state) => state.current);
  const sessions = useSessions((state) => state.sessions);
  const isImporting = useOverview((overview) => overview?.status.phase === 'importing');
  const [paging, setPaging] = useState({ text, limit: PAGE });
  const limit = paging.text === text ? paging.limit : PAGE;
  const { value, error, isCurrent } = useQuery(
    'search.query',
    { text, limit, onePerSession: true, channel: 'list' },
    isImporting || sessions,
  );
  const { hits = [], terms = [], more = false } = value ?? {};
  const at = hits.findIndex(({ session }) => session === current);
  const showMore = (): void => setPaging({ text, limit: 2 * limit });

  function handleKey(event: KeyboardEvent): void {
    const step = STEPS[event.key] ?? 0;
    const next = hits[at + step];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step !== 0 && next) attempt(openHit(next, terms));
    else if (step > 0 && more) showMore();
    else if (step < 0 || event.key === 'Escape') focusOn('search');
    else if (event.key === 'Enter') focusOn('composer');
    else return;
    event.preventDefault();
  }

  if (error !== undefined)
    return (
      <Empty icon={Search} title="Not a search yet">
        <p role="alert">{error}</p>
      </Empty>
    );
  if (hits.length === 0) {
    if (!isCurrent)
      return (
        <div className="empty">
          <Busy>Searching…</Busy>
        </div>
      );
    return (
      <Empty icon={Search} title="Nothing found">
        <p>{isImporting ? 'The import is still running.' : 'Every word must be in the same message.'}</p>
      </Empty>
    );
  }
  return (
    <>
      <div
        id="sessions"
        className="list results"
        role="listbox"
        aria-label="Search results"
        aria-busy={!isCurrent}
        tabIndex={0}
        aria-activedescendant={at === -1 ? undefined : `hit-${current}`}
        onKeyDown={handleKey}
      >
        {hits.map((hit) => {
          const session = sessions.get(hit.session);
          const isSelected = hit.session === current;
          return (
            session && (
              <div
                key={hit.session}
                id={`hit-${hit.session}`}
                ref={isSelected ? keepInView : undefined}
                className="list-row"
                role="option"
                aria-selected={isSelected}
                onClick={() => attempt(openHit(hit, terms))}
              >
                <div className="row-title clip">
                  <Marked text={session.title} terms={terms} />
                </div>
                <div className="snippet muted">
                  <Marked
                    text={hit.snippet === session.title ? (session.lastPrompt ?? '') : hit.snippet}
                    terms={terms}
                  />
                </div>
                <div className="row-facts">
                  {[
                    SOURCE_LABELS[hit.source],
                    timeAgo(hit.time),
                    baseName(session.cwd ?? ''),
                    session.archived && 'Archived',
                    !session.inStore && 'Only in library',
                  ].map(
                    (fact, index) =>
                      fact && (
                        <span key={index} className="clip">
                          {fact}
                        </span>
                      ),
                  )}
                </div>
              </div>
            )
          );
        })}
      </div>
      {more ? (
        <button type="button" className="list-foot" onClick={showMore}>
          Show more than these {hits.length}
        </button>
      ) : (
        <p className="list-foot" role="status">
          {count(hits.length, 'session')}
        </p>
      )}
    </>
  );
}
