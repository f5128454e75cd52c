import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useScratch } from '../harness/library.ts';
import { repriseJson } from '../harness/programs.ts';
import { copyWritable, expectedOf, storesOf } from './shared-stores.ts';

const KINDS = { assistant: 'reply', compact_summary: 'compaction', queued_prompt: 'prompt' };

test.for(storesOf('recorded'))('$name has the context that the CLI sent on resume', async ({ folder }) => {
  const scratch = useScratch();
  const { sessions } = expectedOf(folder);
  copyWritable(join(folder, 'projects'), join(scratch.store, 'projects'));
  const listed = await repriseJson(scratch, 'list', '--all');
  expect(listed).toHaveLength(sessions.length);

  for (const { id, file, cwd, name, generatedTitle, resumed, sdkView } of sessions) {
    const row = listed.find((each) => each.id === id);
    // The `/cd` of one scenario left no trace in its transcript.
    const isRecorded = readFileSync(join(folder, file), 'utf8').includes(`wd":${JSON.stringify(cwd)}`);
    expect(row.cwd).toBe(isRecorded ? cwd : sdkView.cwd);
    expect(row).toMatchObject({ name, title: name ?? generatedTitle ?? expect.any(String), damagedLines: 0 });
    const { items } = await repriseJson(scratch, 'show', id, '--context');
    // The recording leaves out thinking and reminders, and holds filler that the CLI makes up as it resumes.
    const ours = items.filter(({ kind }) => kind !== 'thinking' && kind !== 'notice');
    const sent = resumed.sequence.filter(({ kind }) => kind !== 'synthetic' && kind !== 'tool_addition');
    expect(ours.map(({ kind }) => kind)).toEqual(sent.map(({ kind }) => KINDS[kind] ?? kind));
    for (const [index, step] of sent.entries()) {
      if (step.id) expect(ours[index].toolUseId).toBe(step.id);
      else if (step.kind === 'queued_prompt') expect(step.text).toContain(ours[index].text);
      else expect(ours[index].text.trimEnd()).toBe(step.text.trimEnd());
    }
  }
});
