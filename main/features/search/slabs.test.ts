import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { columnsOf, readSlabRow, readSlabs } from '../../library/slabs.ts';
import { transpose } from './transpose.ts';

const bit = (bytes, at) => (bytes[at >> 3] >> (at & 7)) & 1;
const ids = (hits) => hits.map(({ id }) => id).toSorted();
const word = (index) => `<${(index * 7919).toString(36)}>`;
const saveSessions = (scratch, from, count) =>
  Array.from(
    { length: count },
    (_, at) =>
      newTranscript(scratch)
        .turn(`${word(from + at)} in common`)
        .save().id,
  );

test('transposing swaps every bit’s row and column', async () => {
  const bitmaps = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 3 })).chain(([groups, words]) =>
    fc.array(fc.uint8Array({ minLength: 4 * words, maxLength: 4 * words }), {
      minLength: 32 * groups,
      maxLength: 32 * groups,
    }),
  );
  await fc.assert(
    fc.property(bitmaps, (columns) => {
      const rows = transpose(columns);
      for (let at = 0; at < 8 * rows.length; at++)
        if (bit(rows, at) !== bit(columns[at % columns.length], Math.floor(at / columns.length))) return false;
      return rows.length === columns.length * columns[0].length;
    }),
  );
});

test('each message is found once, whether its filter is loose, in a slab, or moved between two searches', async () => {
  const { scratch, services, search } = openReprise();
  const all = saveSessions(scratch, 0, 50);
  expect(ids(await search('common'))).toEqual(all.toSorted());
  expect(readSlabs(services.library)).toEqual([]);

  all.push(...saveSessions(scratch, 50, 120));
  expect(ids(await search('common'))).toEqual(all.toSorted());
  expect(readSlabs(services.library)).not.toEqual([]);
  for (let index = 0; index < all.length; index += 7) expect(ids(await search(word(index)))).toEqual([all[index]]);
  expect(await search('in')).toHaveLength(all.length);
});

test('forgetting clears a session’s columns, spares the others, and removes a slab that has none left', async () => {
  const { scratch, services, call, session, search } = openReprise();
  const { library } = services;
  const all = saveSessions(scratch, 0, 128);
  const { key } = await session(all[40]);
  const [slab] = readSlabs(library);
  const rows = () => Array.from({ length: 8 * slab.size }, (_, at) => readSlabRow(library, slab, at));
  const bitsOf = (table) => columnsOf(slab).map((_, column) => table.map((row) => bit(row, column)).join(''));
  const before = bitsOf(rows());
  const isDoomed = (column) => slab.column(column).session === key;
  expect(before.filter((bits, column) => isDoomed(column) && bits.includes('1'))).not.toEqual([]);

  await call('organise.forget', { sessions: [key] });
  expect(bitsOf(rows())).toEqual(before.map((bits, column) => (isDoomed(column) ? bits.replaceAll('1', '0') : bits)));
  expect(ids(await search('common'))).toEqual(all.toSpliced(40, 1).toSorted());

  await call('organise.forget', { sessions: services.sessions.list().map((each) => each.key) });
  expect(readSlabs(library)).toEqual([]);
  expect(library.index.all('select key from band')).toEqual([]);
});

test('spilled output in a slab passes to the fork that inherits it', async () => {
  const { scratch, services, call, session, search } = openReprise();
  const parent = newTranscript(scratch).turn('start');
  parent.tool('Bash', { command: 'flood' }, `<persisted-output>\n${parent.sidecars}/tool-results/flood.txt`);
  writeFile(join(parent.sidecars, 'tool-results', 'flood.txt'), 'the whole deluge');
  const { key } = await session(parent.save().id);
  saveSessions(scratch, 0, 80);
  const fork = await call('forks.branch', { session: key, name: 'heir' });
  expect(await search('deluge')).toMatchObject([{ id: parent.id }]);
  expect(services.library.index.all('select chunk from loose where session = ? and size = 64', key)).toEqual([]);

  await call('organise.forget', { sessions: [key] });
  expect(await search('deluge')).toMatchObject([{ id: fork.id }]);
});
