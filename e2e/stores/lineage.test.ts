import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../../build/runtime.js';
import { openReprise } from '../harness/library.ts';
import { NODE, runProgram } from '../harness/programs.ts';
import { copyWritable, expectedOf, storesOf } from './shared-stores.ts';

/** The parent's last shared row, and those before it. */
async function sharedRows({ call, session }, parentId, forkAt) {
  const { key } = await session(parentId);
  const index = await call('reader.locate', { session: key, key: forkAt });
  return (await call('reader.rows', { session: key, from: Math.max(0, index - 100), count: Math.min(index, 100) + 1 }))
    .rows;
}

test.for(storesOf('recorded'))('every session in $name has its parent and fork point', async ({ folder }) => {
  const reprise = openReprise();
  copyWritable(join(folder, 'projects'), join(reprise.scratch.store, 'projects'));
  for (const { id, fork } of expectedOf(folder).sessions) {
    const { parentId, forkAt } = await reprise.session(id);
    expect(parentId).toBe(fork?.parent ?? null);
    if (fork)
      expect((await sharedRows(reprise, parentId, forkAt)).findLast(({ kind }) => kind === 'reply').uuid).toBe(
        fork.lastSharedUuid,
      );
  }
});

test('in a freshly seeded store, every fork is traced and every planted word found', async () => {
  const reprise = openReprise();
  const { scratch, services, call, search } = reprise;
  const generator = join(projectRoot, '..', 'shared', 'tools', 'make-store.mjs');
  const args = [
    generator,
    scratch.store,
    '--sessions',
    '600',
    '--megabytes',
    '80',
    '--giant-megabytes',
    '5',
    '--seed',
    '77',
  ];
  expect(await runProgram(NODE, args, scratch.env, scratch.home)).toMatchObject({
    code: 0,
  });
  const { sessions, needles } = JSON.parse(readFileSync(join(scratch.store, 'manifest.json'), 'utf8'));
  await call('import.catchUp', {});
  expect(sessions.filter(({ fork }) => fork).length).toBeGreaterThan(10);
  expect(sessions.map(({ id }) => services.sessions.find(1, id).parentId)).toEqual(
    sessions.map(({ fork }) => fork?.parentId ?? null),
  );

  for (const { id, fork } of sessions.filter((each) => each.fork)) {
    const parent = sessions.find((each) => each.id === fork.parentId);
    const text = readFileSync(join(scratch.store, parent.path), 'utf8');
    const cut = text.indexOf(`"uuid":"${fork.atUuid}"`);
    const items = await reprise.items(parent.id);
    const lastShown = items.findLast(
      ({ uuid, kind }) => kind !== 'tool_result' && text.indexOf(`"uuid":"${uuid}"`) <= cut,
    );
    expect((await sharedRows(reprise, parent.id, services.sessions.find(1, id).forkAt)).at(-1).uuid).toBe(
      lastShown.uuid,
    );
  }
  expect(needles.length).toBeGreaterThan(50);
  for (const { text, sessionId } of needles)
    expect((await search(`"${text}"`)).map(({ id }) => id)).toContain(sessionId);
});
