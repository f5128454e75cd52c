import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useScratch } from '../harness/library.ts';
import { repriseJson } from '../harness/programs.ts';
import { copyWritable, expectedOf, storesOf } from './shared-stores.ts';

const STATES = { fresh: 'unchanged', 'line-endings-only': 'unchanged', 'changed-outside-range': 'changed-elsewhere' };
/** Three of its lines were read, and its line count is the same: the transcript cannot tell it from an untouched file. */
const UNTELLABLE = '/tmp/demo/shop/data/prices.csv';

test.for(storesOf('recorded').filter(({ folder }) => existsSync(join(folder, 'workspace'))))(
  'every file in $name has the right verdict',
  async ({ folder }) => {
    const scratch = useScratch();
    const { sessions, files } = expectedOf(folder);
    copyWritable(join(folder, 'projects'), join(scratch.store, 'projects'));
    const here = (path) => path.replace('/tmp/demo', join(folder, 'workspace'));
    const report = await repriseJson(scratch, 'stale', sessions[0].id, '--dir', here(sessions[0].cwd));
    const states = Object.fromEntries(report.files.map(({ path, state }) => [path, state]));
    expect(states).toMatchObject(
      Object.fromEntries(
        files.map(({ path, state }) => [here(path), path === UNTELLABLE ? 'unchanged' : (STATES[state] ?? state)]),
      ),
    );
  },
);
