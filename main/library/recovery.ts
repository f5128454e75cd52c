import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../contract/errors.ts';
import { type Block, blockBytes } from './blocks.ts';
import { CHECK_MARKER, isDamage } from './damage.ts';
import { claim, connect, type Database, deleteDatabase } from './database.ts';
import { openArchive } from './open-archive.ts';
import { salvage } from './salvage.ts';

export const SET_ASIDE = 'archive.damaged-';

/** The first problem in a database, if it has one. */
export function findDamage(database: Database, hasBlocks: boolean): string | null {
  try {
    const verdict = database.get<{ quick_check: string }>('pragma quick_check(1)')?.quick_check ?? 'ok';
    if (verdict !== 'ok') return verdict;
    if (!hasBlocks) return null;
    for (const { id } of database.all<{ id: number }>('select id from block')) {
      const block = database.get<Block>('select offset, size, checksum, open, data from block where id = ?', id);
      if (block) blockBytes(block);
    }
    const short = 'select 1 from file where size != (select total(size) from block where block.file = file.id)';
    return database.get(short) ? 'Part of a file is missing.' : null;
  } catch (error) {
    if (!isDamage(error)) throw error;
    return messageOf(error);
  }
}

/** Opens the archive. If it is damaged it is set aside, never deleted, and all that can be read goes into a new one. */
export function openSoundArchive(folder: string): Database {
  const path = join(folder, 'archive.db');
  const marker = join(folder, CHECK_MARKER);
  // A repair that was cut off between its two renames.
  if (!existsSync(path) && existsSync(`${path}.salvaged`)) renameSync(`${path}.salvaged`, path);
  if (!existsSync(marker)) {
    try {
      return openArchive(path);
    } catch (error) {
      if (!isDamage(error)) throw error;
    }
  }
  const state = inspect(path);
  if (state === 'damaged') {
    deleteDatabase(`${path}.salvaged`);
    salvage(path, `${path}.salvaged`);
    const aside = join(folder, `${SET_ASIDE}${Date.now()}.db`);
    for (const suffix of ['-wal', '']) if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix);
    deleteDatabase(path);
    renameSync(`${path}.salvaged`, path);
  }
  if (state !== 'in use') {
    // Whatever asked for the check may have been damage inside one of the index's blobs, which no check sees.
    deleteDatabase(join(folder, 'index.db'));
    rmSync(marker, { force: true });
  }
  return openArchive(path);
}

function inspect(path: string): 'sound' | 'damaged' | 'in use' {
  const database = connect(path);
  try {
    if (!claim(database)) return 'in use';
    return findDamage(database, true) === null ? 'sound' : 'damaged';
  } catch (error) {
    if (isDamage(error)) return 'damaged';
    throw error;
  } finally {
    database.close();
  }
}
