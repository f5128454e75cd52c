import { type BirpcReturn, createBirpc } from 'birpc';
import { startTransition, useEffect, useState } from 'react';
import type { highlight, Token } from '../../contract/highlight.ts';

/** Code that scrolls past, or is still streaming, is not worth colouring. */
const SETTLE_MS = 60;

let remote: BirpcReturn<{ highlight: typeof highlight }> | undefined;

function startWorker(): NonNullable<typeof remote> {
  const worker = new Worker(new URL('./highlight-worker.ts', import.meta.url), { type: 'module' });
  return createBirpc(
    {},
    {
      post: (message) => worker.postMessage(message, []),
      on: (receive) => worker.addEventListener('message', ({ data }) => receive(data)),
    },
  );
}

/** Null at first, so the text shows at once and the colours follow. */
export function useHighlight(code: string, hint: string): Token[][] | null {
  const [done, setDone] = useState<{ code: string; lines: Token[][] | null }>();
  useEffect(() => {
    if (hint === '') return undefined;
    const timer = setTimeout(() => {
      (remote ??= startWorker()).highlight(code, hint).then(
        (lines) => startTransition(() => setDone({ code, lines })),
        () => setDone({ code, lines: null }),
      );
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [code, hint]);
  return done?.code === code ? done.lines : null;
}
