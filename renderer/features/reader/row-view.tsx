import { Ban, Bell, CircleAlert, FileDiff, Info, type LucideIcon, Shrink, Undo2 } from 'lucide-react';
import { memo, type ReactNode, use, useDeferredValue, useState } from 'react';
import type { NoticeTone, Row } from '../../../contract/views/conversation.ts';
import { count } from '../../../contract/words.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { duration, tokens } from '../../ui/format.ts';
import { Markdown } from '../../ui/markdown.tsx';
import { Output } from '../../ui/output.tsx';
import { Answer } from '../../ui/states.tsx';
import { ForkMarks } from '../forks/fork-marks.tsx';
import { RowActions } from './row-actions.tsx';
import { rowId, setUnfolded, ThreadContext, type ThreadInfo, useReader } from './store.ts';
import { Images, ToolDetailView } from './tool-detail.tsx';
import { ToolSummary } from './tool-summary.tsx';

const NOTICE_ICONS: Record<NoticeTone, LucideIcon> = {
  interruption: Ban,
  'api-error': CircleAlert,
  task: Bell,
  info: Info,
};
const PROMPT_CHARACTERS = 1500;
const NESTED_PAGE = 60;

export const RowView = memo(({ row }: { row: Row }) => {
  const thread = use(ThreadContext);
  const id = rowId(thread?.session.key ?? 0, [...(thread?.within ?? []), row.key]);
  const isOpen = useReader(({ unfolded }) => unfolded.has(id));
  const isTarget = useReader(({ target }) => target !== null && rowId(target.session, target.keys) === id);
  // Its buttons are hidden until it is pointed at, so they can follow the first paint.
  const hasActions = useDeferredValue(true, false);
  if (thread === null) return null;
  const fold = (summary: ReactNode, children: ReactNode) => (
    <Disclosure summary={summary} open={isOpen} onToggle={(open) => setUnfolded([id], open)}>
      {children}
    </Disclosure>
  );
  return (
    <div
      ref={isTarget && thread.within.length > 0 ? scrollToNested : undefined}
      className={`row ${row.kind} ${isTarget ? 'target' : ''}`}
    >
      {body(row, thread, fold, isOpen)}
      <ForkMarks row={row.key} />
      {hasActions && <RowActions row={row} thread={thread} />}
    </div>
  );
});

/** The reader goes to the outermost row, and holds it there until it is told that the user has taken over. */
function scrollToNested(element: HTMLElement | null): void {
  element?.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
  requestAnimationFrame(() => element?.scrollIntoView({ block: 'center' }));
}

function body(
  row: Row,
  thread: ThreadInfo,
  fold: (summary: ReactNode, children: ReactNode) => ReactNode,
  isOpen: boolean,
): ReactNode {
  const isUnsent = !row.inContext && thread.within.length === 0;
  switch (row.kind) {
    case 'prompt':
      return (
        <>
          <div className="bubble stack">
            <Images urls={row.images} />
            <PromptText text={row.text} whole={isOpen} />
            {(row.midTurn || isUnsent) && (
              <span className="muted small">
                {[row.midTurn && 'Typed mid-turn', isUnsent && 'No longer in Claude’s context']
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            )}
          </div>
          {row.changedFiles !== null && (
            <Disclosure
              summary={
                <span className="badge warn chip">
                  <FileDiff />
                  Claude was told which files changed
                </span>
              }
            >
              <Output text={row.changedFiles} />
            </Disclosure>
          )}
        </>
      );
    case 'reply':
      return (
        <>
          <Markdown text={row.text} whole={isOpen} />
          {row.interrupted && <span className="badge">Stopped mid-reply</span>}
        </>
      );
    case 'thinking':
      return fold(
        <span className="muted">
          {row.durationMs === null ? 'Thinking' : `Thought for ${duration(row.durationMs)}`}
        </span>,
        <div className="aside muted">
          <Markdown text={row.text} />
        </div>,
      );
    case 'tool':
      return fold(
        <ToolSummary row={row} thread={thread} />,
        <div className="stack">
          {row.hasSubagent && <NestedThread outer={thread} rowKey={row.key} />}
          <ToolDetailView row={row} thread={thread} />
        </div>,
      );
    case 'command':
      if (row.role !== 'output')
        return (
          <code className="command-line wrap">
            {row.role === 'shell' && '! '}
            {row.text}
          </code>
        );
      return row.text.trim() !== '' && <Output text={row.text} />;
    case 'compaction':
      return fold(
        <span className="line muted rule">
          <Shrink />
          {row.automatic ? 'Compacted automatically' : 'Compacted'}
          {row.tokensBefore !== null &&
            ` · ${tokens(row.tokensBefore)}${row.tokensAfter === null ? '' : ` → ${tokens(row.tokensAfter)}`} tokens`}
        </span>,
        <div className="aside">
          <Markdown text={row.text} />
        </div>,
      );
    case 'rewound':
      return fold(
        <>
          <Undo2 className="muted" />
          <span className="muted clip">
            Rewound {count(row.prompts, 'turn')}: {row.text}
          </span>
        </>,
        <NestedThread outer={thread} rowKey={row.key} />,
      );
    default: {
      const Icon = NOTICE_ICONS[row.tone];
      return (
        <div className={`notice-line ${row.tone === 'api-error' ? 'fault' : 'muted'}`}>
          <Icon />
          <PromptText text={row.tone === 'interruption' ? 'Interrupted' : row.text} whole={isOpen} />
        </div>
      );
    }
  }
}

function PromptText({ text, whole }: { text: string; whole: boolean }) {
  const [isExpanded, setExpanded] = useState(false);
  const isCut = !whole && !isExpanded && text.length > 1.5 * PROMPT_CHARACTERS;
  return (
    <div className="wrap">
      {isCut ? `${text.slice(0, PROMPT_CHARACTERS)}… ` : text}
      {isCut && <LinkButton onClick={() => setExpanded(true)}>Show all</LinkButton>}
    </div>
  );
}

/** A subagent's conversation or rewound turns, a page at a time. */
function NestedThread({ outer, rowKey }: { outer: ThreadInfo; rowKey: string }) {
  const within = [...outer.within, rowKey];
  const ref = { session: outer.session.key, within };
  const wanted = useReader(({ target }) =>
    target?.session === ref.session && target.keys[within.length - 1] === rowKey
      ? target.keys[within.length]
      : undefined,
  );
  const located = useQuery('reader.locate', wanted === undefined ? null : { ...ref, key: wanted }).value ?? 0;
  const [chosen, setChosen] = useState<number>();
  const from = chosen ?? located - (located % NESTED_PAGE);
  const page = useQuery('reader.rows', { ...ref, from, count: NESTED_PAGE }, outer.session);
  return (
    <div className="aside">
      <ThreadContext value={{ ...outer, within }}>
        <Answer query={page}>
          {({ rows, total }) => (
            <>
              {from > 0 && (
                <Button tone="quiet" repeats onClick={() => setChosen(from - NESTED_PAGE)}>
                  Show the {from} before
                </Button>
              )}
              {rows.map((row) => (
                <RowView key={row.key} row={row} />
              ))}
              {from + NESTED_PAGE < total && (
                <Button tone="quiet" repeats onClick={() => setChosen(from + NESTED_PAGE)}>
                  Show the {total - from - NESTED_PAGE} after
                </Button>
              )}
            </>
          )}
        </Answer>
      </ThreadContext>
    </div>
  );
}
