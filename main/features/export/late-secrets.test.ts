import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

const SECRET = 'DB_PASSWORD=lateHunter2';
const CHANGES = {
  grows: { before: 'Early words\n', after: `Early words\n${SECRET}` },
  'is replaced': { before: 'Early words\n', after: SECRET },
  arrives: { before: null, after: SECRET },
};

/** A session that shows a spilled output and a plan. */
function withSidecars(scratch, text) {
  const transcript = newTranscript(scratch).turn('start');
  const paths = [join(transcript.sidecars, 'tool-results', 'env.txt'), join(scratch.store, 'plans', 'the-plan.md')];
  transcript.tool('Bash', { command: 'env' }, `<persisted-output>\n${paths[0]}`);
  transcript.assistant({ type: 'tool_use', id: 'toolu_1', name: 'ExitPlanMode', input: {} }, { slug: 'the-plan' });
  transcript.result('toolu_1', 'Approved.');
  const write = (content) => paths.forEach((path) => writeFile(path, content));
  if (text !== null) write(text);
  return { id: transcript.save().id, write, spill: paths[0] };
}

test.for(Object.keys(CHANGES))('a sidecar that %s while the save dialog is open is written as it was', async (how) => {
  const { before, after } = CHANGES[how];
  const { scratch, call, session } = openReprise(undefined, {
    async chooseSavePath(name) {
      write(after);
      await call('import.catchUp', {});
      return join(scratch.home, name);
    },
  });
  const { id, write } = withSidecars(scratch, before);
  const request = { sessions: [(await session(id)).key], options: { format: 'text' }, to: 'disk' };
  const written = readFileSync(await call('export.run', request), 'utf8');
  expect(written).not.toContain('lateHunter2');
  expect(written.split('Early words')).toHaveLength(before === null ? 1 : 3);
});

test.for(Object.keys(CHANGES))('a parent’s sidecar that %s after a fork’s preview is scanned again', async (how) => {
  const { scratch, call, session } = openReprise();
  const { id, spill } = withSidecars(scratch, CHANGES[how].before);
  const fork = await call('forks.branch', { session: (await session(id)).key });
  const preview = () => call('export.preview', { sessions: [fork.key], options: { format: 'text' } });
  await preview();
  writeFile(spill, CHANGES[how].after);
  await call('import.catchUp', {});
  expect((await preview()).text).toContain('DB_PASSWORD=[REDACTED]');
});
