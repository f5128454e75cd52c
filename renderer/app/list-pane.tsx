import { Introduction } from '../features/import/introduction.tsx';
import { SearchBox } from '../features/search/search-box.tsx';
import { SearchResults } from '../features/search/search-results.tsx';
import { useSearch } from '../features/search/store.ts';
import { SessionList } from '../features/sessions/session-list.tsx';
import { openMenu } from '../ui/menu.tsx';
import { commandMenu } from './actions.tsx';

export function ListPane() {
  const isSearching = useSearch((state) => state.text.trim() !== '');
  return (
    <section className="list-pane" aria-label="Session list">
      <SearchBox />
      {isSearching ? (
        <SearchResults />
      ) : (
        <SessionList
          onMenu={(event) =>
            openMenu(
              event,
              commandMenu(
                ['rename', 'branch', 'terminal'],
                ['compare', 'export'],
                ['pin', 'tag', 'archive'],
                ['forget'],
              ),
            )
          }
        />
      )}
      <Introduction />
    </section>
  );
}
