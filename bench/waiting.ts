import { join } from 'node:path';
import type { RunningApp } from '../e2e/harness/launch.ts';
import type { Scratch } from '../e2e/harness/scratch.ts';
import { longestReadDuring } from './during.ts';
import type { Manifest } from './generate.ts';
import { callsThrough } from './probe.ts';
import { fail, record } from './results.ts';

const BRANCHABLE_BYTES = 500_000_000;

/** The heaviest operations, each with how long it keeps the engine from a small read. */
export async function measureWaiting({ app, page }: RunningApp, scratch: Scratch, manifest: Manifest): Promise<void> {
  const call = callsThrough(page);
  const find = async (ref: string): Promise<number> =>
    (await call('sessions.resolve', { ref })).value[0]?.key ?? fail('a session is missing');
  const [small, session] = [await find(manifest.medianSessionId), await find(manifest.giantSessionId)];

  async function during<Value>(name: string, work: Promise<{ ms: number; value: Value }>): Promise<Value> {
    const longest = await longestReadDuring(call, small, work);
    const { ms, value } = await work;
    record({ measure: name, value: ms });
    record({ measure: '↳ longest engine read meanwhile', value: longest, target: 50 });
    return value;
  }

  await app.evaluate(
    ({ dialog }, filePath) => void Object.assign(dialog, { showSaveDialog: async () => ({ filePath }) }),
    join(scratch.root, 'export'),
  );
  await call('reader.rows', { session: small, count: 1 });
  await during('Search by `file:`', call('search.query', { text: 'file:nowhere', limit: 20 }));
  await during('Search for two letters that no session has', call('search.query', { text: '^`', limit: 20 }));
  await during('Settings: the library’s size by project', call('settings.storedBytes', {}));
  await during('Check the library', call('settings.diagnose', {}));
  await during(
    'Files that the giant saw before its last compaction',
    call('staleness.outsideContext', { session, scope: 'compacted', limit: 100 }),
  );
  await during('Find in the giant', call('search.query', { text: 'the', limit: 1000, within: session }));
  await during(
    'Export the giant as markdown',
    call('export.run', { sessions: [session], options: { format: 'markdown' }, to: 'disk' }),
  );
  await during('Preview it as html', call('export.preview', { sessions: [session], options: { format: 'html' } }));
  await during('What fills its context', call('continue.context', { session }));
  const all = (await call('sessions.list', {})).value;
  const sessions = all.map(({ key }) => key);
  await during('Pin every session', call('organise.pin', { sessions, on: true }));
  await call('organise.pin', { sessions, on: false });
  const branchable = all.filter(({ bytes }) => bytes < BRANCHABLE_BYTES);
  const parent = branchable.toSorted((a, b) => b.bytes - a.bytes)[0] ?? fail('nothing to branch');
  const megabytes = Math.round(parent.bytes / 1e6);
  const fork = await during(`Branch a session of ${megabytes} MB`, call('forks.branch', { session: parent.key }));
  try {
    await during('Compare the two', call('forks.compare', { left: parent.key, right: fork.key }));
    await during('List their files', call('forks.files', { left: parent.key, right: fork.key }));
    await during('Their family', call('forks.family', { session: parent.key }));
  } finally {
    // The store may be one that is used again.
    await during('Forget the branch', call('organise.forget', { sessions: [fork.key], deleteFromStore: true }));
  }
}
