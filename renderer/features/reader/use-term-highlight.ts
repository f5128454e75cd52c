import { type RefObject, useEffect } from 'react';
import { literalPattern } from '../../../contract/words.ts';
import { useReader } from './store.ts';

const MAX_MARKS = 2000;

/** Marks the search terms in whatever the reader shows, without changing its DOM. */
export function useTermHighlight(container: RefObject<HTMLElement | null>): void {
  const terms = useReader((state) => state.terms);
  useEffect(() => {
    const root = container.current;
    if (!root || terms.length === 0) return undefined;
    const pattern = literalPattern(terms, 'g');
    const mark = (): void => {
      const highlight = new Highlight();
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node && highlight.size < MAX_MARKS; node = walker.nextNode()) {
        for (const { index, 0: text } of (node.textContent ?? '').matchAll(pattern)) {
          highlight.add(
            new StaticRange({
              startContainer: node,
              startOffset: index,
              endContainer: node,
              endOffset: index + text.length,
            }),
          );
        }
      }
      CSS.highlights.set('found', highlight);
    };
    const observer = new MutationObserver(mark);
    observer.observe(root, { childList: true, subtree: true });
    mark();
    return () => {
      observer.disconnect();
      CSS.highlights.delete('found');
    };
  }, [container, terms]);
}
