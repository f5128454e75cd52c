import { globSync, readFileSync } from 'node:fs';
import type { ElectronApplication } from '@playwright/test';

const TICK_MS = 10;
/** After this long at rest, memory counts what is kept, and not garbage. */
export const SETTLE_MS = 20_000;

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

/** A field of /proc/PID/stat that counts ticks, by its number in proc(5). */
function statMs(pid: number, field: number): number {
  return Number(read(`/proc/${pid}/stat`).split(') ')[1]?.split(' ')[field - 3] ?? 0) * TICK_MS;
}

export function cpuMs(pids: number[]): number {
  return pids.reduce((sum, pid) => sum + statMs(pid, 14) + statMs(pid, 15), 0);
}

/** Electron's `creationTime` counts from a boot time in whole seconds, and so is up to a second early. */
export function startTime(pid: number): number {
  return Date.now() - 1000 * Number.parseFloat(read('/proc/uptime')) + statMs(pid, 22);
}

export function countWatches(pids: number[]): number {
  return pids
    .flatMap((pid) => globSync(`/proc/${pid}/fdinfo/*`))
    .flatMap((path) => read(path).match(/^inotify /gm) ?? []).length;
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
