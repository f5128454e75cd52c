import { pathUnder } from '../../contract/paths.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const WEEK_DAYS = 7;
const dates = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat => new Intl.DateTimeFormat(undefined, options);
// Each takes milliseconds to build, so none is built before it is needed.
const lazily =
  <Value>(make: () => Value, made?: Value) =>
  (): Value =>
    (made ??= make());
const weekday = lazily(() => dates({ weekday: 'long' }));
const month = lazily(() => dates({ month: 'long', year: 'numeric' }));
const day = lazily(() => dates({ day: 'numeric', month: 'short' }));
const moment = lazily(() => dates({ dateStyle: 'medium', timeStyle: 'short' }));

const midnight = (time: number): number => new Date(time).setHours(0, 0, 0, 0);
const daysAgo = (time: number): number => Math.max(0, Math.round((midnight(Date.now()) - midnight(time)) / DAY_MS));

/** The list is divided into periods: a day for the last week, and a month before that. */
export function periodStart(time: number): number {
  return daysAgo(time) >= WEEK_DAYS ? new Date(midnight(time)).setDate(1) : midnight(Math.min(time, Date.now()));
}

export function periodName(time: number): string {
  const days = daysAgo(time);
  return ['Today', 'Yesterday'][days] ?? (days >= WEEK_DAYS ? month() : weekday()).format(time);
}

export function timeAgo(time: number): string {
  const minutes = Math.floor((Date.now() - time) / MINUTE_MS);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return daysAgo(time) < 14 ? `${daysAgo(time)} d ago` : day().format(time);
}

export const fullTime = (time: number): string => moment().format(time);

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 90
    ? `${seconds} s`
    : seconds < 5400
      ? `${Math.round(seconds / 60)} min`
      : `${(seconds / 3600).toFixed(1)} h`;
}

export function bytes(size: number): string {
  if (size < 1e6) return `${Math.ceil(size / 1e3)} KB`;
  return size < 1e9 ? `${(size / 1e6).toFixed(size < 1e7 ? 1 : 0)} MB` : `${(size / 1e9).toFixed(1)} GB`;
}

export const tokens = (number: number): string =>
  number < 1000 ? `${number}` : `${(number / 1000).toFixed(number < 10_000 ? 1 : 0)}k`;

export function shortPath(path: string, folder: string | null): string {
  return (folder && pathUnder(folder, path)) || path;
}
