import { readFileSync } from 'node:fs';
import type { ElectronApplication } from '@playwright/test';

const TICK_MS = 10;

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** Megabytes of a field of Linux's /proc, summed over processes. */
export function memory(pids: number[], field: 'Pss' | 'VmHWM'): number {
  const file = field === 'Pss' ? 'smaps_rollup' : 'status';
  return pids.reduce(
    (sum, pid) =>
      sum + Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(read(`/proc/${pid}/${file}`))?.[1] ?? 0) / 1000,
    0,
  );
}

export function cpuMs(pids: number[]): number {
  const ticks = pids.flatMap((pid) => read(`/proc/${pid}/stat`).split(') ')[1]?.split(' ').slice(11, 13) ?? []);
  return ticks.reduce((sum, each) => sum + Number(each) * TICK_MS, 0);
}

export function pidsOf(app: ElectronApplication): Promise<number[]> {
  return app.evaluate((electron) => electron.app.getAppMetrics().map(({ pid }) => pid));
}

/** Samples until the returned function is called, which gives the highest reading. */
export function watchPeak(sample: () => number): () => number {
  let peak = 0;
  const timer = setInterval(() => (peak = Math.max(peak, sample())), 400);
  return () => {
    clearInterval(timer);
    return Math.max(peak, sample());
  };
}
