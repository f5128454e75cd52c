import { chmodSync, renameSync, rmSync } from 'node:fs';
import { RepriseError } from '../../contract/errors.ts';
import { configure, connect, type Database, formatVersion } from './database.ts';
import { type Migration, migrations as currentMigrations } from './migrations.ts';

export const ARCHIVE_PAGE_BYTES = 8192;

export function openArchive(path: string, migrations: Migration[] = currentMigrations): Database {
  const archive = connect(path);
  try {
    const version = formatVersion(archive);
    if (version > migrations.length) {
      throw new RepriseError(
        'library-too-new',
        `The library at ${path} has format ${version}, and this Reprise reads up to ${migrations.length}. ` +
          'Update Reprise to open it. It has not been changed.',
      );
    }
    // The archive may be the only copy, so a commit must survive a power cut.
    configure(archive, 'full', ARCHIVE_PAGE_BYTES);
    if (version === migrations.length) return archive;
    if (version > 0) backUp(archive, `${path}.format-${version}.backup`);
    archive.write(() => {
      for (const { sql } of migrations.slice(version)) archive.exec(sql);
      archive.exec(`pragma user_version = ${migrations.length}`);
    });
    return archive;
  } catch (error) {
    archive.close();
    throw error;
  }
}

function backUp(archive: Database, path: string): void {
  const partial = `${path}.partial`;
  rmSync(partial, { force: true });
  archive.run('vacuum into ?', partial);
  chmodSync(partial, 0o600);
  renameSync(partial, path);
}
