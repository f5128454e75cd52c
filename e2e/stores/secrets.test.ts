import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise, useScratch } from '../harness/library.ts';
import { copyWritable, storesOf } from './shared-stores.ts';

test('public transcripts, with their hashes, uuids and code, give no false secret', async () => {
  const { scratch, call } = openReprise();
  for (const { folder } of storesOf('public')) copyWritable(join(folder, 'projects'), join(scratch.store, 'projects'));
  await call('import.catchUp', {});
  const sessions = (await call('sessions.list', {})).map(({ key }) => key);
  const { secrets } = await call('export.preview', { sessions, options: { format: 'text' } });
  expect(secrets.map(({ kind, hint }) => `${kind} ${hint}`)).toEqual([]);
});

test.for([...storesOf('recorded'), ...storesOf('public')])('redacting $name drops no block', async ({ folder }) => {
  let copied = '';
  const { scratch, call } = openReprise(useScratch(), { copyText: async (text) => (copied = text) });
  copyWritable(join(folder, 'projects'), join(scratch.store, 'projects'));
  await call('import.catchUp', {});
  for (const { key } of await call('sessions.list', {})) {
    const uuids = async (redact) => {
      await call('export.run', {
        sessions: [key],
        options: { format: 'json', subagents: true, redact },
        to: 'clipboard',
      });
      return copied.match(/"uuid":[^,]*/g);
    };
    expect(await uuids(true)).toEqual(await uuids(false));
  }
});
