import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useScratch } from '../harness/library.ts';
import { repriseJson } from '../harness/programs.ts';
import { copyWritable, expectedOf, storesOf } from './shared-stores.ts';

test.for(storesOf('awkward'))('$name gives its expected result', async ({ folder }) => {
  const scratch = useScratch();
  const expected = expectedOf(folder);
  for (const stage of [folder, join(folder, 'later')].filter(existsSync)) {
    copyWritable(join(stage, 'projects'), join(scratch.store, 'projects'));
    const totals = await repriseJson(scratch, 'import');
    expect(totals).toMatchObject({ sessions: expected.sessions.length, usage: expected.usage ?? {} });
    const listed = await repriseJson(scratch, 'list');
    expect(listed).toHaveLength(expected.sessions.length);

    for (const { id, title, cwd, damagedLines, prompts, mustContain, mustNotContain } of expected.sessions) {
      expect(listed.find((row) => row.id === id)).toMatchObject({ title, cwd, damagedLines });
      const { items } = await repriseJson(scratch, 'show', id);
      expect(items.filter((item) => item.kind === 'prompt').map((item) => item.text)).toEqual(prompts);
      const whole = items.map((item) => item.text).join('\n');
      for (const text of mustContain) expect(whole).toContain(text);
      for (const text of mustNotContain) expect(whole + title).not.toContain(text);
    }
  }
});
