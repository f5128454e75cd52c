import type { Scratch } from '../e2e/harness/scratch.ts';
import { NO_DESKTOP } from '../main/features/no-desktop.ts';
import { searchHandlers } from '../main/features/search/handlers.ts';
import { openServices } from '../main/features/services.ts';
import { fail, repeat, timed } from './results.ts';

const refuse = (): never => fail('searching imports nothing');

/** Times searches as the peers' were timed: at the data interface, with no window and no port. */
export async function timeSearchesInProcess(scratch: Scratch, texts: string[]): Promise<number[]> {
  const services = openServices(scratch.env, NO_DESKTOP, () => ({
    catchUp: refuse,
    importPaths: refuse,
    secureExpiring: refuse,
    finish: refuse,
    adopt: refuse,
    readLooseTranscript: refuse,
    erase: refuse,
    close: async () => {},
  }));
  try {
    const search = searchHandlers(services)['search.query'];
    return await repeat(texts.length, (index) =>
      timed(() => search({ text: texts[index] ?? '', limit: 20, onePerSession: true, channel: '' })),
    );
  } finally {
    await services.close();
  }
}
