import { Search } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { FILTER_NAMES } from '../../../contract/search-query.ts';
import { count } from '../../../contract/words.ts';
import { focusOn, useNavigation } from '../../app/navigation.ts';
import { hasModifier, stepOf } from '../../ui/list-step.ts';
import { Busy, Empty } from '../../ui/states.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useOverview } from '../import/store.ts';
import { useSessions } from '../sessions/store.ts';
import { HitRow } from './hit-row.tsx';
import { openHit, useSearch } from './store.ts';
import { useResults } from './use-results.ts';

export function SearchResults() {
  const text = useSearch((state) => state.text);
  const current = useNavigation((state) => state.current);
  const sessions = useSessions((state) => state.sessions);
  const isImporting = useOverview((overview) => overview?.status.phase === 'importing');
  const { hits, terms, more, error, isCurrent, isPartial, showMore } = useResults(text, isImporting || sessions);
  const at = hits.findIndex(({ session }) => session === current);

  function handleKey(event: KeyboardEvent): void {
    if (hasModifier(event)) return;
    const target = at + stepOf(event.key);
    const next = hits[target];
    if (target !== at && next) attempt(openHit(next, terms));
    else if (target > at && more) showMore();
    else if (target < at || event.key === 'Escape') focusOn('search');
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
        {isImporting ? (
          <p>The import is still running.</p>
        ) : (
          terms.length > 1 && <p>Every word must be in the same message.</p>
        )}
        <Filters />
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
          return (
            session && (
              <HitRow
                key={hit.session}
                hit={hit}
                session={session}
                terms={terms}
                isSelected={hit.session === current}
              />
            )
          );
        })}
      </div>
      <Filters />
      {isPartial ? (
        <div className="list-foot">
          <Busy>Searching…</Busy>
        </div>
      ) : more ? (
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

/** The filters are typed, so nothing else on screen shows that they exist. */
function Filters() {
  return <p className="filter-names muted small">Filters: {FILTER_NAMES.map((name) => `${name}:`).join(' ')}</p>;
}
