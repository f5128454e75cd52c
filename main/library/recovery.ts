import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, messageOf } from '../../contract/errors.ts';
import { type Block, blockBytes } from './blocks.ts';
import { CHECK_MARKER, isDamage } from './damage.ts';
import { connect, type Database, deleteDatabase } from './database.ts';
import { openArchive } from './open-archive.ts';
import { salvage } from './salvage.ts';

export const SET_ASIDE = 'archive.damaged-';

/** Yields each problem found, and null now and then so that the caller can let other work in. */
export function* findDamage(database: Database, hasBlocks: boolean): Generator<string | null> {
  try {
    for (const { quick_check: line } of database.all<{ quick_check: string }>('pragma quick_check(3)'))
      yield line === 'ok' ? null : line;
    for (const { id } of hasBlocks ? database.all<{ id: number }>('select id from block') : []) {
      const block = database.get<Block>('select offset, size, checksum, open, data from block where id = ?', id);
      if (block) blockBytes(block);
      yield null;
    }
    const short =
      hasBlocks &&
      database.get('select 1 from file where size != (select total(size) from block where block.file = file.id)');
    yield short ? 'Part of a file is missing.' : null;
  } catch (error) {
    if (!isDamage(error)) throw error;
    yield messageOf(error);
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
  const database = connect(path, 1000);
  try {
    // This fails while any other process has the file open, and replacing it then would lose what that one writes.
    database.exec('pragma locking_mode = exclusive; begin exclusive; commit');
    return findDamage(database, true).some((problem) => problem !== null) ? 'damaged' : 'sound';
  } catch (error) {
    if (errorCode(error).startsWith('SQLITE_BUSY')) return 'in use';
    if (isDamage(error)) return 'damaged';
    throw error;
  } finally {
    database.close();
  }
}
