import './list.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Layers } from 'lucide-react';
import {
  type KeyboardEvent,
  type MouseEvent,
  useCallback,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from 'react';
import { count } from '../../../contract/words.ts';
import { focusOn, navigate, openSession, useNavigation } from '../../app/navigation.ts';
import { periodName } from '../../ui/format.ts';
import { hasModifier, stepOf } from '../../ui/list-step.ts';
import { Empty } from '../../ui/states.tsx';
import { useStaleBadges } from '../staleness/use-staleness.ts';
import { ListHeader } from './list-header.tsx';
import { arrange } from './list-model.ts';
import { SessionRow } from './session-row.tsx';
import { useIsReady, useSessions } from './store.ts';
import { useListedSelection } from './use-listed-selection.ts';
import { useListing } from './use-listing.ts';

const LEAPS: Record<string, number> = {
  PageDown: 8,
  PageUp: -8,
  End: Infinity,
  Home: -Infinity,
};

export function SessionList({ onMenu }: { onMenu: (event: MouseEvent) => void }) {
  const { scope, sort, showHidden, current, selection } = useNavigation();
  const isReady = useIsReady();
  const listing = useListing();
  const { shown, hidden } = listing;
  const [collapsed, setCollapsed] = useState(new Set<number>());
  const items = useMemo(() => arrange(shown, sort, collapsed), [shown, sort, collapsed]);
  useListedSelection(items);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => items[index]?.session.key ?? 0, [items]),
    estimateSize: () => 76,
    initialRect: { width: 0, height: window.innerHeight },
    overscan: 3,
  });
  const visible = virtual.getVirtualItems();
  const latest = useSessions((state) => state.sessions);
  const badges = useStaleBadges(visible.flatMap(({ index }) => latest.get(items[index]?.session.key ?? 0) ?? []));
  const at = useMemo(() => items.findIndex(({ session }) => session.key === current), [items, current]);
  const showCurrent = useEffectEvent(() => virtual.scrollToIndex(Math.max(0, at)));
  useEffect(() => showCurrent(), [scope, sort]);
  const listedCurrent = at === -1 ? null : current;
  useEffect(() => {
    if (listedCurrent !== null) showCurrent();
  }, [listedCurrent]);

  function toggleForks(key: number, open: boolean): void {
    setCollapsed((before) => (open ? before.difference(new Set([key])) : before.union(new Set([key]))));
  }

  function choose(index: number, { shiftKey, metaKey, ctrlKey }: KeyboardEvent | MouseEvent): void {
    const key = items[index]?.session.key;
    if (key === undefined) return;
    const anchor = items.findIndex(({ session }) => session.key === selection[0]);
    if (shiftKey && anchor !== -1) {
      const range = items.slice(Math.min(anchor, index), Math.max(anchor, index) + 1).map(({ session }) => session.key);
      navigate({ current: key, selection: index < anchor ? range.toReversed() : range });
    } else if ((metaKey || ctrlKey) && key !== current && at !== -1) {
      navigate({
        selection: selection.includes(key) ? selection.filter((other) => other !== key) : [...selection, key],
      });
    } else openSession(key);
  }

  function selectAll(): void {
    const keys = items.map(({ session }) => session.key);
    navigate({ current: listedCurrent ?? keys[0], selection: keys });
  }

  function handleKey(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey } = event;
    const item = items[at];
    const step = LEAPS[key] ?? stepOf(key);
    if ((ctrlKey || metaKey) && key === 'a') selectAll();
    else if (hasModifier(event)) return;
    else if (step) choose(Math.max(0, Math.min(items.length - 1, at + step)), event);
    else if (key === 'ArrowLeft' && item?.origin) openSession(item.origin.key);
    else if ((key === 'ArrowLeft' || key === 'ArrowRight') && item) toggleForks(item.session.key, key === 'ArrowRight');
    else if (key === 'Enter') focusOn('composer');
    else if (key === ' ') document.querySelector<HTMLElement>('.reader-scroller')?.focus();
    // Any other letter starts a search, and lands in its box.
    else if (/^\p{L}$/u.test(key)) return focusOn('search');
    else return;
    event.preventDefault();
  }

  return (
    <>
      <ListHeader listing={listing} />
      {isReady && items.length === 0 && <Empty icon={Layers} title="No sessions here" />}
      <div
        ref={scroller}
        id="sessions"
        className="list"
        hidden={items.length === 0}
        role="tree"
        aria-label="Sessions"
        aria-multiselectable
        tabIndex={0}
        aria-activedescendant={visible.some(({ index }) => index === at) ? `session-${current}` : undefined}
        onKeyDown={handleKey}
      >
        <div style={{ height: virtual.getTotalSize() }}>
          {visible.map(({ key, index, start }) => {
            const item = items[index];
            if (!item) return null;
            const isSelected = selection.includes(item.session.key);
            return (
              <div
                key={key}
                ref={virtual.measureElement}
                data-index={index}
                className="list-slot"
                style={{ transform: `translateY(${start}px)` }}
              >
                {item.period !== null && (
                  <div className="caption list-heading" aria-hidden>
                    {periodName(item.period)}
                  </div>
                )}
                <SessionRow
                  item={{ ...item, session: latest.get(item.session.key) ?? item.session }}
                  isSelected={isSelected}
                  isCollapsed={collapsed.has(item.session.key)}
                  showsProject={!('path' in scope)}
                  staleFiles={badges.get(item.session.key) ?? 0}
                  onToggleForks={(open) => toggleForks(item.session.key, open)}
                  onClick={(event) => choose(index, event)}
                  onContextMenu={(event) => {
                    if (isSelected) navigate({ current: item.session.key });
                    else openSession(item.session.key);
                    onMenu(event);
                  }}
                />
              </div>
            );
          })}
        </div>
      </div>
      {isReady && hidden > 0 && (
        <button type="button" className="list-foot" onClick={() => navigate({ showHidden: !showHidden })}>
          {showHidden ? 'Hide' : 'Show'} {count(hidden, 'automated or empty session')}
        </button>
      )}
    </>
  );
}
