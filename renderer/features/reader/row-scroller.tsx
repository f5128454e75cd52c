import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown } from 'lucide-react';
import { useDeferredValue, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import { call } from '../../client/engine.ts';
import { IconButton } from '../../ui/button.tsx';
import { Fault } from '../../ui/states.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { LiveTail } from '../continue/live-tail.tsx';
import { RowView } from './row-view.tsx';
import { SessionEnd, SessionStart } from './session-edges.tsx';
import { useReader } from './store.ts';
import { type Rows, useRows } from './use-rows.ts';
import { useTermHighlight } from './use-term-highlight.ts';

const ROW_ESTIMATE = 56;
/** Within this of the end, the reader follows new rows. */
const END_SLACK = 24;

/** The first row in view, for each session that was left anywhere but at its end. */
const places = new Map<number, { key: string; offset: number }>();

export function RowScroller({ session, proseOnly }: { session: Session; proseOnly: boolean }) {
  const [range, setRange] = useState<[number, number] | null>(null);
  const rows = useRows(session.key, proseOnly, range);
  if (rows.total === null)
    return (
      <div className="reader-column">
        <Fault>{rows.error}</Fault>
      </div>
    );
  return <Scroller session={session} proseOnly={proseOnly} {...rows} total={rows.total} onRange={setRange} />;
}

interface ScrollerProps extends Rows {
  session: Session;
  proseOnly: boolean;
  total: number;
  onRange: (range: [number, number]) => void;
}

function Scroller({ session, proseOnly, total, rows, error, onRange }: ScrollerProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const target = useReader((state) => (state.target?.session === session.key ? state.target : null));
  const follows = useRef(!places.has(session.key) && target === null);
  const [isAway, setAway] = useState(false);
  /** A row that is kept at this distance from the top while those around it load, until the user scrolls. */
  const [anchor, setAnchor] = useState<{ index: number; offset: number } | null>(null);
  const virtual = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_ESTIMATE,
    initialOffset: total * ROW_ESTIMATE,
    initialRect: { width: 0, height: window.innerHeight / 2 },
    // The rows in view are drawn first.
    overscan: useDeferredValue(4, 1),
  });
  const visible = virtual.getVirtualItems();
  const [first, last] = [visible[0]?.index ?? total, visible.at(-1)?.index ?? total];
  const thread = { session: session.key, proseOnly };
  useEffect(() => onRange([first, last]), [onRange, first, last]);
  useTermHighlight(content);

  const settle = useEffectEvent(() => {
    const element = scroller.current;
    if (element && follows.current) element.scrollTop = element.scrollHeight;
    else if (element && anchor)
      element.scrollTop = (virtual.measurementsCache[anchor.index]?.start ?? 0) + listTop() - anchor.offset;
  });
  useLayoutEffect(() => settle());
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => settle());
    for (const element of [content.current, scroller.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  function listTop(): number {
    return content.current?.querySelector<HTMLElement>('.rows')?.offsetTop ?? 0;
  }

  function goTo(index: number | null | undefined, offset: number): void {
    follows.current = index === null || index === undefined;
    setAnchor(index === null || index === undefined ? null : { index, offset });
  }

  const restore = useEffectEvent(async () => {
    const place = target ? { key: target.keys[0] ?? '', offset: 60 } : places.get(session.key);
    if (place) goTo(await call('reader.locate', { ...thread, key: place.key }), place.offset);
  });
  useEffect(() => attempt(restore()), [target]);
  useEffect(
    () => () =>
      useReader.setState(({ target: left }) => ({ target: left?.session === session.key && !proseOnly ? null : left })),
    [session.key, proseOnly],
  );

  const topRow = () => virtual.getVirtualItemForOffset((scroller.current?.scrollTop ?? 0) - listTop() + 10);
  useEffect(() => {
    async function step(direction: -1 | 1): Promise<void> {
      const prompts = await call('reader.prompts', thread);
      const here = anchor?.index ?? (follows.current ? total : (topRow()?.index ?? 0));
      goTo(direction < 0 ? (prompts.findLast((index) => index < here) ?? 0) : prompts.find((index) => index > here), 0);
    }
    useReader.setState({ stepPrompt: (direction) => attempt(step(direction)) });
  });

  function noteScroll({ scrollHeight, scrollTop, clientHeight }: HTMLElement, byUser: boolean): void {
    const isAtEnd = scrollHeight - scrollTop - clientHeight < END_SLACK;
    if (anchor === null && (isAtEnd || byUser)) follows.current = isAtEnd;
    setAway(!follows.current && !isAtEnd);
    const top = topRow();
    const key = top && rows.get(top.index)?.key;
    if (follows.current) places.delete(session.key);
    else if (top && key) places.set(session.key, { key, offset: top.start + listTop() - scrollTop });
  }

  // Rows that are measured, or that arrive, also scroll it; only moving up by more than it shrank is the user.
  const previous = useRef({ top: 0, height: 0 });
  function handleScroll({ currentTarget: element }: { currentTarget: HTMLElement }): void {
    const { top, height } = previous.current;
    previous.current = { top: element.scrollTop, height: element.scrollHeight };
    noteScroll(element, top - element.scrollTop > Math.max(0, height - element.scrollHeight));
  }

  function letGo(leavesEnd: boolean): void {
    if (leavesEnd) follows.current = false;
    setAnchor(null);
  }

  return (
    <>
      <div
        ref={scroller}
        className="reader-scroller"
        role="region"
        aria-label="Conversation"
        tabIndex={0}
        onScroll={handleScroll}
        onWheel={({ deltaY, currentTarget }) => letGo(deltaY < 0 && currentTarget.scrollTop > 0)}
        onPointerDown={({ target: pressed }) =>
          letGo(pressed instanceof Element && pressed.closest('[aria-expanded=false]') !== null)
        }
        onKeyDown={({ key, altKey }) => altKey || letGo(/^(ArrowUp|PageUp|Home|Enter|Tab)$/.test(key))}
      >
        <div ref={content} className="reader-column">
          <SessionStart session={session} />
          <div className="rows" style={{ height: virtual.getTotalSize() }}>
            {visible.map(({ index, start, size }) => {
              const row = rows.get(index);
              return (
                <div
                  key={index}
                  ref={virtual.measureElement}
                  data-index={index}
                  className="row-slot"
                  style={{ transform: `translateY(${start}px)` }}
                >
                  {row ? <RowView key={row.key} row={row} /> : <div style={{ height: size }} />}
                </div>
              );
            })}
          </div>
          <LiveTail session={session.key} stored={rows} proseOnly={proseOnly} onPrompt={() => goTo(null, 0)} />
          <SessionEnd session={session} />
          <Fault>{error}</Fault>
        </div>
      </div>
      {isAway && (
        <div className="to-end">
          <IconButton
            icon={ArrowDown}
            label="Go to the end"
            onClick={() => {
              goTo(null, 0);
              setAway(false);
            }}
          />
        </div>
      )}
    </>
  );
}
