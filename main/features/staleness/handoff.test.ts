import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claudePrint } from '../../../e2e/harness/claude.ts';
import { openWithClaude } from '../../../e2e/harness/driving.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { passage } from './recap.ts';

test.each([
  ['in a list', '1. Before\n   ```\n   SECRET\n   ```\n2. After'],
  ['on a list marker', 'Before\n- ```env\n  SECRET\n  ```\n- After'],
  ['in a quote', '> Before\n> ~~~\n> SECRET\n> ~~~\n\nAfter'],
  ['indented less than its fence', '- Before\n  ```\nSECRET\n  ```\nAfter'],
  ['that holds fences', 'Before\n````md\n```\nSECRET\n```\nSECRET\n````\nAfter'],
  ['opened after prose', 'Before: ```env\nSECRET\n```\nAfter'],
  ['on one line', 'Before ```SECRET``` After'],
  ['marked by indentation', 'Before\n\n    SECRET\n\n    SECRET\n\n- List\n\n    After'],
])('code %s is left out, and the prose around it kept', (_, markdown) => {
  expect(passage(markdown)).toMatch(/Before[^]*\[code left out\][^]*After/);
  expect(passage(markdown)).not.toContain('SECRET');
});

test('the CLI’s own commands are no goal, and code in a later prompt is left out', async () => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch);
  transcript.command('model', 'Set model');
  transcript.turn('the goal').turn('See this:\n```\nSECRET\n```');
  const handoff = await call('staleness.handoff', { session: (await session(transcript.save().id)).key });
  expect(handoff).toContain('## Goal\nthe goal');
  expect(handoff).not.toContain('SECRET');
});

test('a slash command is the goal, and tasks are listed as they ended up', async () => {
  const { scratch, api, call, session } = await openWithClaude();
  // A model that is given the task tools.
  scratch.env.ANTHROPIC_MODEL = 'claude-haiku-4-5';
  scratch.write('.claude/commands/fix.md', 'Fix this: $ARGUMENTS\n');
  api.on(
    'yes please',
    { tool: 'ToolSearch', input: { query: 'select:TaskCreate,TaskUpdate' } },
    ...['Test', 'Dropped', 'Draft'].map((subject) => ({ tool: 'TaskCreate', input: { subject, description: 'd' } })),
    ...[
      { taskId: '1', status: 'completed' },
      { taskId: '2', status: 'deleted' },
      { taskId: '3', subject: 'Write the docs' },
      { taskId: '9', subject: 'No such task' },
    ].map((input) => ({ tool: 'TaskUpdate', input })),
  );
  const id = await claudePrint(scratch, '/fix rounding in checkout');
  await claudePrint(scratch, 'yes please', '--resume', id);
  const handoff = await call('staleness.handoff', { session: (await session(id)).key });
  for (const part of [
    'Goal\n/fix rounding in checkout',
    'Decisions\n- I asked: yes please',
    'Work done\n- Test',
    'Open items\n- Write the docs',
  ])
    expect(handoff).toContain(`## ${part}\n\n`);
});

test('Claude writes the handoff on a fork that leaves nothing behind', async () => {
  const { scratch, api, call, session } = await openWithClaude();
  const transcript = newTranscript(scratch).turn('the original goal').save();
  api.on('Write a handoff', '## Goal\nWritten by the model.');
  expect(await call('staleness.handoff', { session: (await session(transcript.id)).key, byClaude: true })).toContain(
    'Written by the model.',
  );
  expect(api.lastSent()).toContain('the original goal');
  await call('import.catchUp', {});
  expect(await call('sessions.list', {})).toHaveLength(1);
  expect(readFileSync(transcript.path, 'utf8')).toBe(transcript.text());
});
