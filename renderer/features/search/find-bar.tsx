import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useQuery } from '../../client/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { revealSpot, useReader } from '../reader/store.ts';

const MAX_HITS = 1000;

/** Searches the whole session in the engine, so it finds what is folded or not yet on screen. */
export function FindBar({ session }: { session: number }) {
  const [text, setText] = useState('');
  const [steps, setSteps] = useState(0);
  const { value, error, isCurrent } = useQuery(
    'search.query',
    text === '' ? null : { text, within: session, limit: MAX_HITS, channel: 'find' },
  );
  const hits = value?.hits ?? [];
  // It starts from the last one, which is where the reader opens.
  const at = (((steps - 1) % hits.length) + hits.length) % hits.length;
  const spot = isCurrent ? hits[at]?.spot : null;
  useEffect(() => {
    if (spot) attempt(revealSpot(session, spot));
  }, [session, spot]);
  useEffect(() => {
    useReader.setState({ terms: text === '' ? [] : [text] });
  }, [text]);

  function close(): void {
    useReader.setState({ finding: false, terms: [] });
    document.querySelector<HTMLElement>('.reader-scroller')?.focus();
  }

  return (
    <div className="find-bar line">
      <input
        id="find"
        className="input"
        aria-label="Find in session"
        placeholder="Find in session"
        value={text}
        onFocus={(event) => event.target.select()}
        onChange={(event) => {
          setText(event.target.value);
          setSteps(0);
        }}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          if (event.key === 'Enter') setSteps(steps + (event.shiftKey ? 1 : -1));
          if (event.key !== 'Escape') return;
          event.stopPropagation();
          close();
        }}
      />
      <span className="muted small" role="status">
        {error}
        {value && (hits.length === 0 ? 'Not found' : `${at + 1} of ${hits.length}${value.more ? '+' : ''}`)}
      </span>
      <IconButton icon={ArrowUp} label="Earlier match" repeats onClick={() => setSteps(steps - 1)} />
      <IconButton icon={ArrowDown} label="Later match" repeats onClick={() => setSteps(steps + 1)} />
      <IconButton icon={X} label="Close find" onClick={close} />
    </div>
  );
}
