import type { Library } from './library.ts';
import type { Lineage } from './session-states.ts';

export function sessionsAwaitingLineage({ index }: Library): number[] {
  return index.all<{ key: number }>('select key from session_state where lineage_due').map((row) => row.key);
}

export function addRoots({ index }: Library, session: number, roots: number[]): void {
  for (const root of roots) index.run('insert or ignore into root values (?, ?)', root, session);
}

/** The sessions that share a first line with this one, itself included; some more than once. */
export function sharingRoots({ index }: Library, session: number): number[] {
  const sql = 'select other.session from root own join root other using (id) where own.session = ?';
  return index.all<{ session: number }>(sql, session).map((row) => row.session);
}

export function setLineage({ index }: Library, key: number, lineage: Lineage): void {
  index.run('update session_state set lineage = ? where key = ?', JSON.stringify(lineage), key);
}

export function markLineageDone({ index }: Library, key: number): void {
  index.run('update session_state set lineage_due = 0 where key = ?', key);
}
