import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise } from '../harness/library.ts';
import { copyWritable, storesOf } from './shared-stores.ts';

test('public transcripts, with their hashes, uuids and code, give no false secret', async () => {
  const { scratch, call } = openReprise();
  for (const { folder } of storesOf('public')) copyWritable(join(folder, 'projects'), join(scratch.store, 'projects'));
  await call('import.catchUp', {});
  const sessions = (await call('sessions.list', {})).map(({ key }) => key);
  const { secrets } = await call('export.preview', { sessions, options: { format: 'text' } });
  expect(secrets.map(({ kind, hint }) => `${kind} ${hint}`)).toEqual([]);
});
