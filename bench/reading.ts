import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Session } from '../contract/views/session.ts';
import type { RunningApp } from '../e2e/harness/launch.ts';
import type { Scratch } from '../e2e/harness/scratch.ts';
import { createTranscriptBuilder } from '../main/transcript/builder.ts';
import { longestReadDuring } from './during.ts';
import type { Manifest } from './generate.ts';
import { openInWindow } from './open-in-window.ts';
import type { Peers } from './peers.ts';
import { callsThrough } from './probe.ts';
import { memory, pidsOf, SETTLE_MS } from './processes.ts';
import { fail, median, percentile, record, repeat } from './results.ts';

export async function measureReading(
  { app, page }: RunningApp,
  scratch: Scratch,
  manifest: Manifest,
  peers: Peers,
): Promise<void> {
  const call = callsThrough(page);
  const sessions = (await call('sessions.list', {})).value;
  const bySize = sessions.toSorted((a, b) => a.bytes - b.bytes);
  const middling = (index: number): Session => bySize[(bySize.length >> 1) + index] ?? fail('too few sessions');
  const giant = sessions.find(({ id }) => id === manifest.giantSessionId) ?? fail('no giant');

  const cold = await repeat(
    21,
    async (index) => (await call('reader.rows', { session: middling(-1 - index).key, count: 25 })).ms,
  );
  record({
    measure: 'Open a median session',
    value: median(cold),
    target: 4.5,
    against: { SDK: peers.openMedian, 'claude-run': peers.claudeRun.openMedian },
  });
  record({
    measure: 'Open a median session, on screen',
    value: median(await repeat(21, (index) => openInWindow(page, middling(index)))),
    target: 50,
  });
  const opens = await repeat(3, async (round) => {
    // Enough others to push it out of the engine's cache.
    await repeat(30, (index) => call('reader.rows', { session: middling(30 + index).key, count: 1 }));
    await openInWindow(page, middling(round));
    return openInWindow(page, giant);
  });
  record({
    measure: 'Open the giant, on screen',
    value: median(opens),
    target: 150,
    against: { SDK: peers.openGiant, 'claude-run': peers.claudeRun.openGiant },
  });
  const { total } = (await call('reader.rows', { session: giant.key, count: 1 })).value;
  const pages = await repeat(
    40,
    async (index) =>
      (await call('reader.rows', { session: giant.key, from: Math.floor((total * index) / 40), count: 100 })).ms,
  );
  record({ measure: 'Any page of the giant, p95', value: percentile(pages, 0.95), target: 50 });

  await page.locator('.reader-scroller').hover();
  await page.evaluate(() => probe.longestTask());
  await repeat(150, () => page.mouse.wheel(0, -400).then(() => setTimeout(16)));
  record({
    measure: 'Scrolling the giant: longest task (0 is under 50)',
    value: await page.evaluate(() => probe.longestTask()),
    target: 50,
  });

  for (const [name, session, theirs] of [
    ['a median session', middling(1), peers.claudeRun.appendMedian],
    ['the giant', giant, peers.claudeRun.appendGiant],
  ] as const) {
    await openInWindow(page, middling(0));
    await openInWindow(page, session);
    await page.evaluate(() => probe.type('#search', ''));
    await page
      .getByRole('button', { name: 'Go to the end' })
      .click({ timeout: 500 })
      .catch(() => {});
    const path = join(
      scratch.env.CLAUDE_CONFIG_DIR ?? '',
      manifest.sessions.find(({ id }) => id === session.id)?.path ?? '',
    );
    const { size } = statSync(path);
    const builder = createTranscriptBuilder({ id: session.id, cwd: session.cwd ?? '' });
    builder.state.leaf = (await call('reader.rows', { session: session.key, count: 1 })).value.rows[0]?.uuid ?? null;
    const appends = await repeat(15, async (round) => {
      builder.reply(`Appended ${round}.`);
      const seen = page.evaluate(
        (text) => Promise.all([probe.changed(), probe.painted('.row', text)]),
        `Appended ${round}.`,
      );
      await setTimeout(600);
      const start = performance.timeOrigin + performance.now();
      appendFileSync(path, builder.lines.at(-1) ?? '');
      return (await seen).map((time) => time - start);
    });
    record({
      measure: `A line appended to ${name}: delivered`,
      value: median(appends.map(([delivered = 0]) => delivered)),
      target: 11,
      against: { 'claude-run': theirs },
    });
    record({
      measure: `A line appended to ${name}: on screen`,
      value: median(appends.map(([, shown = 0]) => shown)),
      target: 50,
    });
    // The store may be one that is used again.
    truncateSync(path, size);
  }

  const pids = await pidsOf(app);
  const afterOpening = async (from: number): Promise<number> => {
    await repeat(200, (index) => openInWindow(page, sessions[from + index] ?? giant));
    await setTimeout(SETTLE_MS);
    return memory(pids, 'Pss');
  };
  // The newest session can be the giant, and a click on the open one draws nothing.
  await openInWindow(page, middling(0));
  const warm = await afterOpening(0);
  record({
    measure: 'PSS after 400 sessions in turn',
    value: await afterOpening(200),
    unit: 'MB',
    against: { 'after 200': warm },
  });

  const forgotten = await repeat(5, async (index) => {
    const forgetting = call('organise.forget', { sessions: [middling(100 + index).key] });
    const wait = await longestReadDuring(call, giant.key, forgetting);
    return { ms: (await forgetting).ms, wait };
  });
  record({ measure: 'Forget a median session', value: median(forgotten.map(({ ms }) => ms)) });
  record({ measure: 'Longest engine read meanwhile', value: median(forgotten.map(({ wait }) => wait)), target: 50 });
}
