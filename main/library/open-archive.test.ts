import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useScratch } from '../../e2e/harness/library.ts';
import { connect, formatVersion } from './database.ts';
import { migrations } from './migrations.ts';
import { openArchive } from './open-archive.ts';

function archiveWithAStore() {
  const path = join(useScratch().home, 'archive.db');
  const archive = openArchive(path);
  archive.run("insert into store (path, watched) values ('/kept', 1)");
  archive.close();
  return path;
}

test('a migration backs the archive up first, and keeps its rows', () => {
  const path = archiveWithAStore();
  const archive = openArchive(path, [...migrations, { name: 'next', sql: 'alter table store add column label text' }]);
  expect(archive.all('select path, label from store')).toEqual([{ path: '/kept', label: null }]);
  const backup = connect(`${path}.format-${migrations.length}.backup`);
  expect(formatVersion(backup)).toBe(migrations.length);
  expect(backup.all('select path from store')).toEqual([{ path: '/kept' }]);
});

test('a migration that fails changes nothing', () => {
  const path = archiveWithAStore();
  expect(() => openArchive(path, [...migrations, { name: 'bad', sql: 'delete from store; nonsense' }])).toThrow(
    /syntax/,
  );
  expect(openArchive(path).all('select path from store')).toHaveLength(1);
});

test('an archive from a newer version is refused untouched', () => {
  const path = archiveWithAStore();
  openArchive(path, [...migrations, { name: 'next', sql: 'create table next (id integer)' }]).close();
  const before = readFileSync(path);
  expect(() => openArchive(path)).toThrow(/Update Reprise/);
  expect(readFileSync(path).equals(before)).toBe(true);
});
