import type { Draft, LaunchOptions } from '../../contract/views/continue.ts';
import type { Session } from '../../contract/views/session.ts';
import type { Library } from './library.ts';

/** A worktree that Reprise made for a fork. */
export interface ForkWorktree {
  path: string;
  branch: string;
  /** The worktree that it was copied from, and which the fork must leave alone. */
  original: string;
  /** The git tree of its files when it was made. */
  base: string;
  /** Files that were uncommitted in the original. */
  carried: string[];
  /** Files of the original that changed while the forks ran. */
  strayChanges?: string[];
}

/** What the user set on a session, and what only Reprise knows of it. These names are part of the archive's format. */
export interface Annotations {
  pinned?: boolean;
  archived?: { value: boolean; at: number };
  tags?: string[];
  /** Where the session's directory is now. */
  directory?: string;
  /** A name given while there was no transcript in the store to write it to. */
  pendingName?: string;
  /** Set on sessions that Reprise started. */
  createdAt?: number;
  parentId?: string;
  follows?: NonNullable<Session['follows']>;
  launch?: LaunchOptions;
  worktree?: ForkWorktree;
  /** The user chose to keep it after it was purged from the store. */
  kept?: boolean;
  /** It came from another machine, so what it says of paths and permissions counts for nothing. */
  foreign?: boolean;
  /** Prompts that were sent, or wait to be, and have no answer yet. */
  held?: { id: string; prompt: Draft }[];
}

export function readAnnotations({ archive }: Library, session: number): Annotations {
  return JSON.parse(
    archive.get<{ data: string }>('select data from annotation where session = ?', session)?.data ?? '{}',
  );
}

export function updateAnnotations(
  library: Library,
  sessions: number[],
  change: (current: Annotations) => Annotations,
): void {
  library.archive.write(() => {
    for (const session of sessions) {
      const current = readAnnotations(library, session);
      library.archive.run(
        'insert or replace into annotation values (?, ?)',
        session,
        JSON.stringify({ ...current, ...change(current) }),
      );
    }
  });
}

export function listPromptHolders({ archive }: Library): number[] {
  const sql = `select session from annotation where data ->> 'held' is not null`;
  return archive.all<{ session: number }>(sql).map((row) => row.session);
}

export function readDraft({ archive }: Library, session: number): Draft {
  const row = archive.get<{ data: string }>('select data from draft where session = ?', session);
  return row ? JSON.parse(row.data) : { text: '', images: [] };
}

export function saveDraft({ archive }: Library, session: number, draft: Draft): void {
  if (draft.text === '' && draft.images.length === 0) archive.run('delete from draft where session = ?', session);
  // The session may have been forgotten while its draft was waiting to be saved.
  else
    archive.run(
      'insert or replace into draft select key, ? from session where key = ?',
      JSON.stringify(draft),
      session,
    );
}

/** Removes sessions that Reprise started and that hold nothing: no transcript, prompt, draft, name or link. */
export function deleteUnusedSessions({ archive }: Library): number[] {
  const unused = `select session as key from annotation a
    where data ->> 'createdAt' is not null and data ->> 'follows' is null and data ->> 'pendingName' is null
    and data ->> 'held' is null
    and not exists (select 1 from file where session = a.session) and not exists (select 1 from draft where session = a.session)`;
  const keys = archive.all<{ key: number }>(unused).map((row) => row.key);
  if (keys.length > 0) archive.run(`delete from session where key in (${unused})`);
  return keys;
}
