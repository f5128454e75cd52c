import type { Virtualizer } from '@tanstack/react-virtual';
import {
  type DOMAttributes,
  type KeyboardEvent,
  type RefObject,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Row } from '../../../contract/views/conversation.ts';
import { call } from '../../client/engine.ts';
import { takeEdgeKey } from '../../ui/edge-keys.ts';
import { attempt } from '../../ui/toasts.tsx';
import { useReader } from './store.ts';

/** Within this of the end, the reader follows new rows. */
const END_SLACK = 24;

/** The first row in view, for each session that was left anywhere but at its end. */
const places = new Map<number, { key: string; offset: number }>();

export function opensAtEnd(session: number): boolean {
  return !places.has(session) && useReader.getState().target?.session !== session;
}

interface View {
  session: number;
  proseOnly: boolean;
  rows: Map<number, Row>;
  virtual: Virtualizer<HTMLDivElement, Element>;
  scroller: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
}

interface Place {
  /** The user has scrolled up, so new rows are not followed. */
  isAway: boolean;
  goToEnd: () => void;
  /** For the scrolling element. */
  handlers: DOMAttributes<HTMLDivElement>;
}

/** Holds the reader at its end, at a row it was sent to, or where it was left, while rows load and change height. */
export function usePlace({ session, proseOnly, rows, virtual, scroller, content }: View): Place {
  const target = useReader((state) => (state.target?.session === session ? state.target : null));
  const follows = useRef(opensAtEnd(session));
  const [isAway, setAway] = useState(false);
  /** A row that is kept at this distance from the top while those around it load, until the user scrolls. */
  const [anchor, setAnchor] = useState<{ index: number; offset: number } | null>(null);
  /** A scroll event can come before the render that brings the anchor. */
  const isAnchored = useRef(false);
  const thread = { session, proseOnly };

  const settle = useEffectEvent(() => {
    const element = scroller.current;
    if (element && follows.current) element.scrollTo({ top: element.scrollHeight });
    else if (element && anchor)
      element.scrollTo({ top: (virtual.measurementsCache[anchor.index]?.start ?? 0) + listTop() - anchor.offset });
  });
  useLayoutEffect(() => settle());
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => settle());
    for (const element of [content.current, scroller.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [content, scroller]);

  function listTop(): number {
    return content.current?.querySelector<HTMLElement>('.rows')?.offsetTop ?? 0;
  }

  function goTo(index: number | null | undefined, offset: number): void {
    follows.current = index === null || index === undefined;
    isAnchored.current = !follows.current;
    setAnchor(index === null || index === undefined ? null : { index, offset });
  }

  const restore = useEffectEvent(() => {
    const place = target ? { key: target.keys[0] ?? '', offset: 60 } : places.get(session);
    if (place) attempt(call('reader.locate', { ...thread, key: place.key }).then((index) => goTo(index, place.offset)));
  });
  useEffect(() => restore(), [target]);

  const topRow = () => virtual.getVirtualItemForOffset((scroller.current?.scrollTop ?? 0) - listTop() + 10);
  useEffect(() => {
    async function step(direction: -1 | 1): Promise<void> {
      const prompts = await call('reader.prompts', thread);
      const here = anchor?.index ?? (follows.current ? virtual.options.count : (topRow()?.index ?? 0));
      goTo(direction < 0 ? (prompts.findLast((index) => index < here) ?? 0) : prompts.find((index) => index > here), 0);
    }
    useReader.setState({ stepPrompt: (direction) => attempt(step(direction)) });
  });

  function noteScroll({ scrollHeight, scrollTop, clientHeight }: HTMLElement, byUser: boolean): void {
    const isAtEnd = scrollHeight - scrollTop - clientHeight < END_SLACK;
    if (!isAnchored.current && (isAtEnd || byUser)) follows.current = isAtEnd;
    setAway(!follows.current && !isAtEnd);
    const top = topRow();
    const key = top && rows.get(top.index)?.key;
    if (follows.current) places.delete(session);
    else if (top && key) places.set(session, { key, offset: top.start + listTop() - scrollTop });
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
    isAnchored.current = false;
    setAnchor(null);
  }

  function goToEnd(): void {
    goTo(null, 0);
    setAway(false);
  }

  function handleKey(event: KeyboardEvent): void {
    const edge = takeEdgeKey(event);
    if (edge === 'start') goTo(0, listTop());
    else if (edge === 'end') goToEnd();
    else if (!event.altKey) letGo(/^(ArrowUp|PageUp|Enter|Tab)$/.test(event.key));
  }

  return {
    isAway,
    goToEnd,
    handlers: {
      onScroll: handleScroll,
      onWheel: ({ deltaY, currentTarget }) => letGo(deltaY < 0 && currentTarget.scrollTop > 0),
      onPointerDown: ({ target: pressed }) =>
        letGo(pressed instanceof Element && pressed.closest('[aria-expanded=false]') !== null),
      onKeyDown: handleKey,
    },
  };
}
