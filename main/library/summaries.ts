import type { Library } from './library.ts';

export interface Summary {
  id: number;
  leaf: number;
  text: string;
}

export function listSummaries({ index }: Library): Summary[] {
  return index.all('select id, leaf, text from summary order by id');
}

/** Sessions that changed, or that have not been checked against the newest summary line. */
export function sessionsAwaitingSummary({ index }: Library): { key: number; summary: string | null }[] {
  return index.all('select key, summary from session_state where summaries_seen < (select max(id) from summary)');
}

export function setSummary({ index }: Library, key: number, text: string | null, newestSeen: number): void {
  index.run('update session_state set summary = ?, summaries_seen = ? where key = ?', text, newestSeen, key);
}
