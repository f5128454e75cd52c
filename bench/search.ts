import type { RunningApp } from '../e2e/harness/launch.ts';
import type { Scratch } from '../e2e/harness/scratch.ts';
import type { Manifest } from './generate.ts';
import { timeSearchesInProcess } from './in-process.ts';
import type { Peers } from './peers.ts';
import { callsThrough } from './probe.ts';
import { memory, pidsOf } from './processes.ts';
import { median, percentile, record, repeat } from './results.ts';

export async function measureSearch(
  { app, page }: RunningApp,
  scratch: Scratch,
  { needles }: Manifest,
  peers: Peers,
  scale: number,
): Promise<void> {
  const call = callsThrough(page);
  const search = (text: string) => call('search.query', { text, limit: 20, onePerSession: true });
  const sessions = (await call('sessions.list', {})).value;
  record({ measure: 'Search: the first one', value: (await search(needles[0]?.text ?? '')).ms });
  const planted = await repeat(needles.length, (index) => search(`"${needles[index]?.text}"`));
  const missed = planted.filter(
    ({ value }, index) =>
      !value?.hits.some((hit) => sessions.find(({ key }) => key === hit.session)?.id === needles[index]?.sessionId),
  );
  record({
    measure: `Search: planted words missed, of ${needles.length}`,
    value: missed.length,
    unit: 'words',
    target: 0,
  });
  record({
    measure: 'Search: a rare word',
    value: median(planted.map(({ ms }) => ms)),
    target: scale > 1 ? undefined : 1.5,
    against: { ripgrep: peers.ripgrep },
  });
  record({
    measure: 'A call that does nothing',
    value: median(await repeat(101, async () => (await call('continue.states', {})).ms)),
  });

  // Words, pairs of words and phrases that people typed, with at most as many planted ones.
  const typed = sessions.slice(0, 300).map(({ lastPrompt }, index) => {
    const words = lastPrompt?.match(/\p{L}{4,}/gu) ?? ['none'];
    return (
      [words[0], `${words[0]} ${words.at(-1)}`, `"${lastPrompt?.split(' ').slice(1, 4).join(' ')}"`][index % 3] ?? ''
    );
  });
  const mixed = await repeat(typed.length, (index) => search(typed[index] ?? ''));
  record({
    measure: 'Search: p95 of words, pairs and phrases',
    value: percentile(
      [...planted.slice(0, typed.length), ...mixed].map(({ ms }) => ms),
      0.95,
    ),
    target: scale > 1 ? 100 : 15,
  });
  const rare = needles.slice(0, typed.length).map(({ text }) => `"${text}"`);
  const inProcess = await timeSearchesInProcess(scratch, [...rare, ...typed]);
  record({
    measure: 'Search, in process: a rare word',
    value: median(inProcess.slice(0, rare.length)),
    target: scale > 1 ? undefined : 1.5,
  });
  record({ measure: 'Search, in process: p95', value: percentile(inProcess, 0.95), target: scale > 1 ? 100 : 15 });
  const words = needles.map(({ text }) => text).filter((text) => /^zq\w+$/.test(text));
  const timeOnScreen = (word: string): Promise<number> =>
    page.evaluate(async (text) => {
      const start = probe.now();
      probe.type('#search', text);
      return (await probe.painted('.results mark', text)) - start;
    }, word);
  const onScreen = await repeat(21, (index) => timeOnScreen(words[index] ?? ''));
  record({ measure: 'Search: key to results on screen', value: median(onScreen), target: 50 });
  // The filters narrow down a short term little, or not at all.
  for (const length of [5, 4, 3]) {
    const short = [...new Set(words.map((word) => word.slice(0, length)))];
    const first = await repeat(9, (index) => timeOnScreen(short[index] ?? ''));
    record({ measure: `Search: ${length} rare letters, first hit on screen`, value: median(first), target: 50 });
    await page.evaluate(() => probe.type('#search', ''));
    await call('search.query', { text: '', limit: 1, channel: 'list' });
    const all = await repeat(9, async (index) => (await search(short[index] ?? '')).ms);
    record({ measure: '↳ all of them found', value: median(all), against: { ripgrep: peers.ripgrep } });
  }
  record({
    measure: 'Search: PSS afterwards',
    value: memory(await pidsOf(app), 'Pss'),
    unit: 'MB',
    target: scale > 1 ? 1000 : 750,
  });
}
