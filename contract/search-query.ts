import { RepriseError } from './errors.ts';

export const FILTER_NAMES = ['project', 'branch', 'file', 'in', 'after', 'before', 'tag'] as const;
export const TEXT_SOURCES = ['prompt', 'reply', 'tool'] as const;
export type FilterName = (typeof FILTER_NAMES)[number];

export interface SearchQuery {
  /** All must be in one message. */
  terms: string[];
  /** Of several values for one filter, any may match. */
  filters: Record<FilterName, string[]>;
  after: number;
  before: number;
}

const TOKEN = new RegExp(String.raw`(?:(${FILTER_NAMES.join('|')}):)?(?:["“]([^"”]*)(?:["”]|$)|(\S*))`, 'g');
const DAY_MS = 86_400_000;

export function parseQuery(text: string): SearchQuery {
  const filters: SearchQuery['filters'] = { project: [], branch: [], file: [], in: [], after: [], before: [], tag: [] };
  const terms: string[] = [];
  for (const [token, prefix, phrase, word] of text.matchAll(TOKEN)) {
    const value = phrase ?? word ?? '';
    const name = FILTER_NAMES.find((each) => each === prefix);
    if (name === undefined) terms.push(value || token);
    else if (value !== '') filters[name].push(value);
  }
  filters.in = filters.in.flatMap((value) => value.split('|'));
  const stray = filters.in.find((value) => !TEXT_SOURCES.some((source) => source === value));
  if (stray !== undefined) throw new RepriseError('bad-query', `in: takes prompt, reply or tool, not “${stray}”.`);
  return {
    terms: terms.filter(Boolean),
    filters,
    after: Math.max(-Infinity, ...filters.after.map(startOfDay)),
    before: Math.min(Infinity, ...filters.before.map(startOfDay)),
  };
}

/** In local time. */
function startOfDay(text: string): number {
  const daysAgo = text === 'today' ? '0' : text === 'yesterday' ? '1' : /^(\d{1,5})d$/.exec(text)?.[1];
  if (daysAgo !== undefined) return new Date(Date.now() - Number(daysAgo) * DAY_MS).setHours(0, 0, 0, 0);
  const date = new Date(`${text}T00:00`);
  if (/^\d{4}-\d\d-\d\d$/.test(text) && date.getDate() === Number(text.slice(8))) return date.getTime();
  throw new RepriseError('bad-query', `“${text}” is not a date. Write 2026-11-30, today, yesterday or 7d.`);
}
