import type { Library } from './library.ts';

/** Where a session split from the one it was forked from. */
export interface Lineage {
  parentId: string | null;
  /** Prompts shared with the parent. */
  turn: number | null;
  /** The key of the parent's last shared row. */
  at: string | null;
  /** The key of the last entry of its own transcript that it inherited. */
  inherited: string | null;
  /** What this was worked out from; it is worked out again when that changes. */
  basis: string;
}

export interface SessionState {
  version: number;
  /** A title that CLI 1.0 or 2.0 generated, often in another session's file. */
  summary: string | null;
  lineage: Lineage | null;
}

const NEXT_VERSION = '(select coalesce(max(version), 0) + 1 from session_state)';

export function readState({ index }: Library, key: number): SessionState {
  const row = index.get<{ version: number; summary: string | null; lineage: string | null }>(
    'select version, summary, lineage from session_state where key = ?',
    key,
  );
  const lineage: Lineage | null = JSON.parse(row?.lineage ?? 'null');
  return { version: row?.version ?? 0, summary: row?.summary ?? null, lineage };
}

/** Tells every process that these sessions changed. */
export function markChanged({ index }: Library, keys: Iterable<number>): void {
  index.write(() => {
    for (const key of keys) {
      index.run(
        `insert into session_state (key, version) values (?, ${NEXT_VERSION})
         on conflict do update set version = excluded.version, summaries_seen = 0, lineage_due = 1`,
        key,
      );
    }
  });
}

export function changedSince({ index }: Library, version: number): { key: number; version: number }[] {
  return index.all('select key, version from session_state where version > ? order by version', version);
}

export function latestVersion({ index }: Library): number {
  return index.get<{ version: number | null }>('select max(version) as version from session_state')?.version ?? 0;
}

export function setLastActivity({ index }: Library, key: number, time: number): void {
  index.run('update session_state set last_activity = ? where key = ?', time, key);
}

/** Roughly the newest sessions: a row's time is settled only when it is described. */
export function listRecentKeys({ index }: Library, limit: number): number[] {
  const sql = 'select key from session_state order by last_activity desc limit ?';
  return index.all<{ key: number }>(sql, limit).map((row) => row.key);
}
