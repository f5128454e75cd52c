import { setTimeout } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Session } from '../contract/views/session.ts';

/** From a click on the session's search result to its last message painted. */
export async function openInWindow(page: Page, { id, key }: Session): Promise<number> {
  await page.evaluate(([text, hit]) => (probe.type('#search', text), probe.painted(hit)), [id, `#hit-${key}`] as const);
  await setTimeout(100);
  return page.evaluate(async (hit) => {
    const start = probe.now();
    for (const old of document.querySelectorAll('.reader-column')) old.classList.add('old');
    document.querySelector<HTMLElement>(hit)?.click();
    return (await probe.painted('.reader-column:not(.old) .row')) - start;
  }, `#hit-${key}`);
}
