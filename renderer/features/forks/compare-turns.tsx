import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type KeyboardEvent, useMemo, useRef, useState } from 'react';
import type { ComparedText, Sides, TurnView } from '../../../contract/views/forks.ts';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { openSession } from '../../app/navigation.ts';
import { useQuery } from '../../client/use-query.ts';
import { IconButton, LinkButton } from '../../ui/button.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { takeEdgeKey } from '../../ui/edge-keys.ts';
import { Markdown } from '../../ui/markdown.tsx';
import { Fault } from '../../ui/states.tsx';
import { useIsWorking } from '../continue/store.ts';
import { RowView } from '../reader/row-view.tsx';
import { ThreadContext } from '../reader/store.ts';

const ROW_ESTIMATE = 140;
const FEW_STEPS = 3;
const PROMPT_CHARACTERS = 5000;

interface CompareTurnsProps {
  sessions: Sides<Session>;
  sharedTurns: number;
  differs: boolean[];
  version: string;
}

export function CompareTurns({ sessions, sharedTurns, differs, version }: CompareTurnsProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [at, setAt] = useState(-1);
  const virtual = useVirtualizer({
    count: differs.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_ESTIMATE,
    overscan: 2,
  });
  const { startIndex = 0, endIndex = 0 } = virtual.range ?? {};

  function step(direction: -1 | 1): void {
    const from = at >= startIndex && at <= endIndex ? at : startIndex - (direction > 0 ? 1 : 0);
    const next =
      direction > 0 ? differs.indexOf(true, from + 1) : differs.slice(0, Math.max(0, from)).lastIndexOf(true);
    if (next === -1) return;
    setAt(next);
    virtual.scrollToIndex(next, { align: 'start' });
  }

  function jump(event: KeyboardEvent): void {
    const edge = takeEdgeKey(event);
    if (edge) virtual.scrollToIndex(edge === 'start' ? 0 : differs.length - 1, { align: edge });
  }

  return (
    <div className="compare-panel" role="tabpanel" aria-label="Conversation">
      <div className="band line">
        <span className="grow">
          {sharedTurns === 0 ? (
            'No shared history'
          ) : (
            <LinkButton onClick={() => openSession(sessions[0].key)}>{count(sharedTurns, 'shared turn')}</LinkButton>
          )}
        </span>
        <span className="small">{count(differs.filter(Boolean).length, 'difference')}</span>
        <IconButton icon={ArrowUp} label="Previous difference" repeats onClick={() => step(-1)} />
        <IconButton icon={ArrowDown} label="Next difference" repeats onClick={() => step(1)} />
      </div>
      {differs.length === 0 && <p className="empty">Neither has gone on since the fork.</p>}
      <div
        ref={scroller}
        className="compare-scroll"
        tabIndex={0}
        role="region"
        aria-label="Aligned turns"
        onKeyDown={jump}
      >
        <div className="rows" style={{ height: virtual.getTotalSize() }}>
          {virtual.getVirtualItems().map(({ index, start, size }) => (
            <div
              key={index}
              ref={virtual.measureElement}
              data-index={index}
              className={`row-slot turn-pair ${index === at ? 'chosen' : ''}`}
              style={{ transform: `translateY(${start}px)` }}
            >
              <TurnPair sessions={sessions} index={index} version={version} height={size} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

function TurnPair({
  sessions,
  index,
  version,
  height,
}: Pick<CompareTurnsProps, 'sessions' | 'version'> & { index: number; height: number }) {
  const { value, error } = useQuery('forks.turns', { left: sessions[0].key, right: sessions[1].key, index }, version);
  if (!value)
    return (
      <div style={{ height }}>
        <Fault>{error}</Fault>
      </div>
    );
  const [left, right] = value;
  const same = left?.prompt && left.prompt.text === right?.prompt?.text ? left.prompt.text : null;
  return (
    <div className="stack turn-body">
      {same !== null && (
        <p className="band clip" title={same}>
          Same prompt on both sides: “{same}”
        </p>
      )}
      <div className="sides">
        <Turn side="a" session={sessions[0]} turn={left} showsPrompt={same === null} />
        <Turn side="b" session={sessions[1]} turn={right} showsPrompt={same === null} />
      </div>
    </div>
  );
}

function Turn({
  side,
  session,
  turn,
  showsPrompt,
}: {
  side: string;
  session: Session;
  turn: TurnView | null;
  showsPrompt: boolean;
}) {
  const isLive = useIsWorking(session.key);
  const thread = useMemo(() => ({ session, within: [], staleRows: new Set<string>(), isLive }), [session, isLive]);
  if (turn === null) return <div className="turn-gap muted small">No matching turn</div>;
  const { prompt, steps, toolCalls, editedFiles, reply } = turn;
  const rows = (
    <ThreadContext value={thread}>
      {steps.map((row) => (
        <RowView key={row.key} row={row} />
      ))}
    </ThreadContext>
  );
  return (
    <div className={`stack tight ${side}`}>
      {showsPrompt && prompt && (
        <div className="bubble wrap">
          <Words {...prompt} />
        </div>
      )}
      {steps.length <= FEW_STEPS ? (
        <div>{rows}</div>
      ) : (
        <Disclosure
          summary={
            <span className="muted">
              {count(toolCalls, 'tool call')}
              {editedFiles > 0 && ` · edited ${count(editedFiles, 'file')}`}
            </span>
          }
        >
          {rows}
        </Disclosure>
      )}
      {reply &&
        (reply.segments?.some(([, differs]) => differs) ? (
          <p className="markdown wrap">
            <Words {...reply} />
          </p>
        ) : (
          <Markdown text={reply.text} />
        ))}
    </div>
  );
}

function Words({ text, segments }: ComparedText) {
  if (segments === null) return text.length > PROMPT_CHARACTERS ? `${text.slice(0, PROMPT_CHARACTERS)}…` : text;
  return segments.map(([part, differs], index) => (differs ? <mark key={index}>{part}</mark> : part));
}
