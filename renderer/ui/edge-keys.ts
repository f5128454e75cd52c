import type { KeyboardEvent } from 'react';
import { isTypingIn } from './typing.ts';

const EDGES: Record<string, 'start' | 'end'> = { Home: 'start', End: 'end' };
const EDGES_WITH_META: typeof EDGES = { ArrowUp: 'start', ArrowDown: 'end' };

/**
 * Takes over a key that scrolls a virtual list to one end. The browser's own scroll is animated, and stops short
 * when the rows that it passes are measured.
 */
export function takeEdgeKey(event: KeyboardEvent): 'start' | 'end' | undefined {
  const { key, metaKey, shiftKey, target, defaultPrevented } = event;
  const edge =
    isTypingIn(target) || shiftKey || defaultPrevented ? undefined : (metaKey ? EDGES_WITH_META : EDGES)[key];
  if (edge) event.preventDefault();
  return edge;
}
