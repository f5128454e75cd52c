import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown } from 'lucide-react';
import { useDeferredValue, useEffect, useRef, useState } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import { IconButton } from '../../ui/button.tsx';
import { Fault } from '../../ui/states.tsx';
import { LiveTail } from '../continue/live-tail.tsx';
import { RowView } from './row-view.tsx';
import { SessionEnd, SessionStart } from './session-edges.tsx';
import { useReader } from './store.ts';
import { usePlace } from './use-place.ts';
import { type Rows, useRows } from './use-rows.ts';
import { useTermHighlight } from './use-term-highlight.ts';

const ROW_ESTIMATE = 56;

export function RowScroller({ session, proseOnly }: { session: Session; proseOnly: boolean }) {
  const [range, setRange] = useState<[number, number] | null>(null);
  const rows = useRows(session.key, proseOnly, range);
  useEffect(
    () => () =>
      useReader.setState(({ target }) => ({ target: target?.session === session.key && !proseOnly ? null : target })),
    [session.key, proseOnly],
  );
  if (rows.total === null)
    return (
      <div className="reader-column">
        <Fault>{rows.error}</Fault>
      </div>
    );
  return (
    <Scroller
      key={String(rows.isEnding ?? false)}
      session={session}
      proseOnly={proseOnly}
      {...rows}
      total={rows.total}
      onRange={setRange}
    />
  );
}

interface ScrollerProps extends Rows {
  session: Session;
  proseOnly: boolean;
  total: number;
  onRange: (range: [number, number]) => void;
}

function Scroller({ session, proseOnly, total, rows, isEnding, error, onRange }: ScrollerProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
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
  useEffect(() => {
    if (!isEnding) onRange([first, last]);
  }, [onRange, isEnding, first, last]);
  useTermHighlight(content);

  const { isAway, goToEnd, handlers } = usePlace({ session: session.key, proseOnly, rows, virtual, scroller, content });
  return (
    <>
      <div
        ref={scroller}
        className="reader-scroller"
        role="region"
        aria-label="Conversation"
        tabIndex={0}
        {...handlers}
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
          <LiveTail session={session.key} stored={rows} proseOnly={proseOnly} onPrompt={goToEnd} />
          <SessionEnd session={session} />
          <Fault>{error}</Fault>
        </div>
      </div>
      {isAway && (
        <div className="to-end">
          <IconButton icon={ArrowDown} label="Go to the end" onClick={goToEnd} />
        </div>
      )}
    </>
  );
}
