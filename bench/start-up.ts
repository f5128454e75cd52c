import { globSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { launchApp } from '../e2e/harness/launch.ts';
import { type Scratch, writeFile } from '../e2e/harness/scratch.ts';
import { timeFirstList } from './bare-engine.ts';
import type { Peers } from './peers.ts';
import { callsThrough, installProbe } from './probe.ts';
import { countWatches, cpuMs, memory, pidsOf, SETTLE_MS, startTime, watchPeak } from './processes.ts';
import { median, percentile, record, repeat } from './results.ts';

const EMPTY_APP = `const { app, BrowserWindow } = require('electron');
  app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 900 }).loadFile('index.html'));`;
/** Long enough to take in a periodic scan of the reference store. */
const IDLE_MS = 120_000;
/** The two ends of a file do not always show that it holds a conversation. */
const LISTED_SHARE = 0.99;

/** When the first text with an `elementtiming` attribute was painted: a title in the list, or the empty window's one word. */
function firstPaint(page: Page): Promise<number> {
  return page.evaluate(
    () =>
      new Promise<number>((resolve) =>
        new PerformanceObserver((list) =>
          resolve(performance.timeOrigin + (list.getEntries()[0]?.startTime ?? 0)),
        ).observe({ type: 'element', buffered: true }),
      ),
  );
}

/** When the list first has about this many sessions: those that the sidebar counts, and the hidden ones. */
function wholeList(page: Page, sessions: number): Promise<number> {
  return page.evaluate(
    (most) =>
      new Promise<number>((resolve) => {
        const [all, hidden] = ['.sidebar-entry.all .count', '.list-foot'];
        const numberIn = (selector: string): number =>
          Number(document.querySelector(selector)?.textContent.replaceAll(/\D/g, '') ?? 0);
        const look = (): unknown =>
          numberIn(all) + numberIn(hidden) >= most
            ? resolve(performance.timeOrigin + performance.now())
            : requestAnimationFrame(look);
        look();
      }),
    LISTED_SHARE * sessions,
  );
}

async function timeStart(scratch: Scratch, sessions: number, appFolder?: string) {
  const start = Date.now();
  const { app, page } = await launchApp(scratch, appFolder);
  await page.waitForLoadState();
  const ms = (await firstPaint(page)) - start;
  const wholeMs = sessions > 0 ? (await wholeList(page, sessions)) - start : ms;
  const megabytes = memory(await pidsOf(app), 'Pss');
  await app.close();
  return { ms, wholeMs, megabytes };
}

async function timeFirstRun(scratch: Scratch, sessions: number) {
  rmSync(scratch.env.REPRISE_HOME ?? '', { recursive: true, force: true });
  const { app, page } = await launchApp(scratch);
  await page.waitForLoadState();
  await installProbe(page);
  const pids = await pidsOf(app);
  const peak = watchPeak(() => memory(pids, 'Pss'));
  const engineStart = startTime(
    await app.evaluate(
      (electron) => electron.app.getAppMetrics().find(({ name }) => name === 'Reprise engine')?.pid ?? 0,
    ),
  );
  const listed = (await wholeList(page, sessions)) - engineStart;
  const firstRows = (await firstPaint(page)) - engineStart;

  const call = callsThrough(page);
  const waits: number[] = [];
  await page.evaluate(() => probe.longestTask());
  for (let round = 0; ; round++) {
    const { ms, value } = await call('import.overview', {});
    waits.push(ms);
    if (value.status.phase === 'idle') break;
    await page.evaluate((text) => probe.type('#search', text), 'the test file'.slice(0, 1 + (round % 13)));
    await setTimeout(400);
  }
  const stored = Date.now() - engineStart;
  const longestTask = await page.evaluate(() => probe.longestTask());
  const run = { firstRows, listed, stored, longestTask, peak: peak(), wait: percentile(waits, 0.95) };
  // Forks are traced after the last file.
  await call('import.catchUp', {});
  await app.close();
  return run;
}

/** Leaves the library complete. */
export async function measureFirstRun(scratch: Scratch, sessions: number, peers: Peers, scale: number): Promise<void> {
  const target = scale > 1 ? undefined : 250;
  record({
    measure: 'First run: whole list, from the engine’s start, with no window',
    value: median(await repeat(5, () => timeFirstList(scratch))),
    target,
    against: { SDK: peers.listProcess, 'claude-run': peers.claudeRun.firstList },
  });
  const runs = await repeat(scale > 1 ? 1 : 3, () => timeFirstRun(scratch, sessions));
  const typical = (name: keyof (typeof runs)[number]): number => median(runs.map((run) => run[name]));
  record({ measure: 'First run: first rows on screen, from the engine’s start', value: typical('firstRows') });
  record({
    measure: 'First run: whole list on screen, from the engine’s start',
    value: typical('listed'),
    target,
    against: { SDK: peers.listProcess, 'claude-run': peers.claudeRun.firstList },
  });
  record({
    measure: 'First run: everything stored, while typing searches',
    value: typical('stored'),
    target: 10_000 * scale,
  });
  record({
    measure: 'First run: peak PSS, all processes',
    value: typical('peak'),
    unit: 'MB',
    target: scale > 1 ? 1000 : 750,
  });
  record({ measure: 'First run: engine read, p95', value: typical('wait'), target: 50 });
  record({
    measure: 'First run: longest task while typing (0 is under 50)',
    value: typical('longestTask'),
    target: 50,
  });
}

/** On a complete library: restarts, and then doing nothing. */
export async function measureRestart(scratch: Scratch, sessions: number, scale: number): Promise<void> {
  const empty = join(scratch.root, 'empty');
  for (const [name, content] of Object.entries({
    'package.json': '{"main":"main.cjs"}',
    'main.cjs': EMPTY_APP,
    'index.html': '<p elementtiming="empty">Empty</p>',
  }))
    writeFile(join(empty, name), content);
  const starts = await repeat(11, async () => ({
    floor: await timeStart(scratch, 0, empty),
    ours: await timeStart(scratch, sessions),
  }));
  const floor = median(starts.map((each) => each.floor.ms));
  record({
    measure: 'Restart: list on screen',
    value: median(starts.map(({ ours }) => ours.ms)),
    target: floor + 150,
    against: { 'empty window': floor },
  });
  record({ measure: 'Restart: whole list, with its counts', value: median(starts.map(({ ours }) => ours.wholeMs)) });

  const idle = await launchApp(scratch);
  await setTimeout(SETTLE_MS);
  const idlePids = await pidsOf(idle.app);
  const before = cpuMs(idlePids);
  await setTimeout(IDLE_MS);
  record({
    measure: 'Idle: share of a core',
    value: (100 * (cpuMs(idlePids) - before)) / IDLE_MS,
    unit: '%',
    target: 0.5,
  });
  record({
    measure: 'Idle: PSS, all processes',
    value: memory(idlePids, 'Pss'),
    unit: 'MB',
    target: scale > 1 ? 1000 : 300,
    against: { 'empty window': median(starts.map((each) => each.floor.megabytes)) },
  });
  const folders = globSync('projects/**', { cwd: scratch.env.CLAUDE_CONFIG_DIR, withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  record({ measure: 'Watches', value: countWatches(idlePids), unit: '', against: { folders: folders.length } });
  await idle.app.close();
}
