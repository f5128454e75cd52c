import './search.css';
import { Search, X } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { baseName } from '../../../contract/paths.ts';
import { FILTER_NAMES, TEXT_SOURCES } from '../../../contract/search-query.ts';
import { focusOn } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { useSuggestions } from '../../ui/suggestions.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useSessions } from '../sessions/store.ts';
import { openBestHit, useSearch } from './store.ts';

const SHOWN = 8;
const DATES = ['today', 'yesterday', '7d', '30d'];

function valuesOf(filter: string): readonly string[] {
  const { sessions, places } = useSessions.getState();
  if (filter === 'project')
    return [...places.values()].flatMap(({ repository, worktree }) => [baseName(repository), baseName(worktree)]);
  if (filter === 'branch') return [...sessions.values()].flatMap(({ gitBranch }) => gitBranch ?? []);
  if (filter === 'tag') return [...sessions.values()].flatMap(({ tags, sdkTag }) => [tags, sdkTag ?? []].flat());
  return filter === 'in' ? TEXT_SOURCES : filter === 'after' || filter === 'before' ? DATES : [];
}

export function SearchBox() {
  const text = useSearch((state) => state.text);
  const [isFocused, setFocused] = useState(false);
  const setText = (value: string): void => useSearch.setState({ text: value });
  const [word = '', filter = '', typed = ''] = /(?<!\S)(?:(\w+):)?(\S*)$/.exec(text) ?? [];
  const files = useQuery('search.files', filter === 'file' ? { text: typed } : null).value;
  const values = [...new Set(files ?? valuesOf(filter))].filter((value) =>
    value.toLowerCase().includes(typed.toLowerCase()),
  );
  const completions = filter
    ? (values.includes(typed) ? [] : values).map((value) => `${filter}:${/\s/.test(value) ? `"${value}"` : value} `)
    : FILTER_NAMES.filter((name) => typed.length > 2 && name.startsWith(typed)).map((name) => `${name}:`);
  const suggestions = useSuggestions(
    isFocused
      ? completions.slice(0, SHOWN).map((completion) => ({
          text: completion,
          isPath: filter === 'file',
          choose: () => setText(text.slice(0, text.length - word.length) + completion),
        }))
      : [],
    text,
  );

  function handleKey(event: KeyboardEvent): void {
    // A word that only looks like the start of a filter is still searched for on Enter.
    if (event.nativeEvent.isComposing || ((filter || event.key !== 'Enter') && suggestions.handleKey(event))) return;
    if (event.key === 'Enter') attempt(openBestHit(text.trim()));
    else if (event.key === 'Escape' && text !== '') setText('');
    else if (event.key === 'ArrowDown' || event.key === 'Escape') focusOn('sessions');
    else return;
    event.preventDefault();
  }

  return (
    <search className="search">
      <Search />
      <input
        id="search"
        className="input"
        role="combobox"
        aria-expanded={suggestions.isOpen}
        aria-label="Search"
        placeholder="Search names, messages, files"
        title={`Filters: ${FILTER_NAMES.map((name) => `${name}:`).join(' ')}`}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={handleKey}
        onBlur={() => setFocused(false)}
        onFocus={(event) => {
          event.target.select();
          setFocused(true);
          // Loads the index while the first word is being typed.
          attempt(call('search.query', { text: '', limit: 1, channel: 'warm-up' }));
        }}
        {...suggestions.inputProps}
      />
      {text === '' ? <kbd>/</kbd> : <IconButton icon={X} label="Clear the search" onClick={() => setText('')} />}
      {suggestions.list}
    </search>
  );
}
