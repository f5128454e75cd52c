import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database } from './database.ts';
import { openIndex } from './open-index.ts';
import { openSoundArchive } from './recovery.ts';

export interface Library {
  folder: string;
  /** Raw bytes and what the user set. Precious. */
  archive: Database;
  /** Derived from the archive, and rebuilt from it at will. */
  index: Database;
  /** For many small queries of both, and no write. */
  read<Result>(work: () => Result): Result;
  /** Frees the pages that SQLite holds in memory. */
  dropCaches(): void;
  close(): void;
}

/** Long enough for another process to back up and migrate a large archive. */
const OPEN_TIMEOUT_MS = 600_000;

export const libraryFolder = (home: string): string => join(home, 'library');

export function openLibrary(home: string): Library {
  const folder = libraryFolder(home);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // One process at a time creates, migrates or replaces the files.
  const lock = connect(join(folder, 'open.lock'), OPEN_TIMEOUT_MS);
  try {
    lock.exec('pragma journal_mode = memory; begin exclusive');
    const archive = openSoundArchive(folder);
    const archiveId = archive.get<{ id: string }>('select id from identity')?.id ?? '';
    const index = openIndex(join(folder, 'index.db'), archiveId);
    return {
      folder,
      archive,
      index,
      read: (work) => archive.read(() => index.read(work)),
      dropCaches() {
        for (const database of [archive, index]) database.exec('pragma shrink_memory');
      },
      close() {
        index.close();
        archive.close();
      },
    };
  } finally {
    lock.close();
  }
}
