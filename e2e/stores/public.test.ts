import { globSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise } from '../harness/library.ts';
import { reprise } from '../harness/programs.ts';
import { copyWritable, storesOf } from './shared-stores.ts';

test.for(storesOf('public'))('$name opens, and comes back byte for byte', async ({ folder }) => {
  const { scratch, call } = openReprise();
  copyWritable(join(folder, 'projects'), join(scratch.store, 'projects'));
  await call('import.catchUp', {});
  rmSync(scratch.store, { recursive: true });
  await call('import.catchUp', {});

  const sessions = await call('sessions.list', {});
  const transcripts = globSync('projects/*/*.jsonl', { cwd: folder });
  expect(sessions.map(({ id }) => id).toSorted()).toEqual(
    transcripts.map((path) => basename(path, '.jsonl')).toSorted(),
  );
  for (const { key: session, id, inStore } of sessions) {
    expect(inStore).toBe(false);
    const { total } = await call('reader.rows', { session, count: 1 });
    expect(total).toBeGreaterThan(0);
    for (let from = 0; from < total; from += 500) {
      const { rows } = await call('reader.rows', { session, from, count: 500 });
      for (const { key } of rows.filter((row) => row.kind === 'tool')) await call('reader.tool', { session, key });
    }
    const { bytes } = await reprise(scratch, ['export', id, '--format', 'jsonl', '--no-redact']);
    expect(
      bytes.equals(
        readFileSync(
          join(
            folder,
            transcripts.find((path) => path.includes(id)),
          ),
        ),
      ),
    ).toBe(true);
  }
});
