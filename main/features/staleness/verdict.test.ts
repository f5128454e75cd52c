import { expect, test } from 'vitest';
import { claudePrint } from '../../../e2e/harness/claude.ts';
import { openWithClaude } from '../../../e2e/harness/driving.ts';
import { replay } from './picture.ts';
import { judge } from './verdict.ts';

const read = (range = {}) => ({ tool: 'Read', input: range });
const edit = (old_string, new_string) => ({ tool: 'Edit', input: { old_string, new_string } });

/** Has the real CLI make each file's calls, rewrites the files that have an `after`, and checks their states. */
async function expectStates(cases) {
  const { scratch, api, call, session } = await openWithClaude();
  const files = Object.entries(cases).map(([name, each]) => ({
    ...each,
    name,
    file_path: scratch.write(name, each.before),
  }));
  api.on(
    'go',
    ...files.flatMap(({ calls, file_path }) =>
      calls.map(({ tool, input }) => ({ tool, input: { ...input, file_path } })),
    ),
  );
  const { key } = await session(await claudePrint(scratch, 'go', '--allowedTools', 'Edit'));
  for (const { name, after } of files) if (after) scratch.write(name, after);
  const report = await call('staleness.check', { session: key });
  expect(Object.fromEntries(report.files.map(({ path, state }) => [path, state]))).toEqual(
    Object.fromEntries(files.map(({ file_path, state }) => [file_path, state])),
  );
}

test('text that also occurs elsewhere in the file is not mistaken for text that moved', async () => {
  const small = 'prod:\n  tls: false\nstaging:\n  tls: true\n';
  const large = small.replace('staging', `${'# filler\n'.repeat(1200)}staging`);
  const turnOn = [read({ offset: 1, limit: 1 }), edit('tls: false', 'tls: true')];
  const shifted = (text) => `# new\n${text.replace('false', 'true')}`;
  const block = '  replicas: 2\n  tls: true\n  debug: false\n';
  const before = `prod:\n${block}staging:\n${block}`;
  const calls = [read({ offset: 2, limit: 3 })];
  await expectStates({
    'reverted edit': { before: small, calls: turnOn, after: small, state: 'changed' },
    'reverted edit, large': { before: large, calls: turnOn, after: large, state: 'changed' },
    'shifted edit': { before: small, calls: turnOn, after: shifted(small), state: 'changed-elsewhere' },
    'shifted edit, large': { before: large, calls: turnOn, after: shifted(large), state: 'changed-elsewhere' },
    'changed range': { before, calls, after: before.replace('true', 'false'), state: 'changed' },
    'grown range': { before, calls, after: before.replace('true\n', 'true\n  port: 1\n'), state: 'changed' },
    'shifted range': { before, calls, after: `# new\n${before}`, state: 'changed-elsewhere' },
    'one line': {
      before,
      calls: [read({ offset: 3, limit: 1 })],
      after: before.replace('true', 'false'),
      state: 'unknown',
    },
  });
});

test('a line that the CLI cut short is compared as far as Claude saw it', async () => {
  const before = JSON.stringify(Array.from({ length: 9000 }, (_, id) => ({ id, ok: true })));
  const calls = [read()];
  await expectStates({
    untouched: { before, calls, state: 'unchanged' },
    'with a newline': { before: `${before}\n`, calls, state: 'unchanged' },
    changed: { before, calls, after: before.replace('true', 'false'), state: 'changed' },
  });
});

test('stray carriage returns and characters lost in decoding are no change', async () => {
  const latin1 = (text) => Buffer.from(text, 'latin1');
  const price = { before: latin1('price=£5\n'), calls: [read()] };
  await expectStates({
    CR: { before: 'a\rb\rc\r', calls: [read()], state: 'unchanged' },
    'CR, edited': { before: 'a\rb\rc\r', calls: [read(), edit('b\r', '')], state: 'unchanged' },
    'CR CR LF, edited': { before: 'a\r\r\nb\r\r\n', calls: [read(), edit('b', 'B')], state: 'unchanged' },
    'CR CR LF, in part': {
      before: 'a\r\r\nb\r\r\nc\r\r\n',
      calls: [read({ offset: 2, limit: 1 })],
      state: 'unchanged',
    },
    'Latin-1, untouched': { ...price, state: 'unchanged' },
    'Latin-1, kept character': { ...price, after: latin1('price=£6\n'), state: 'changed' },
    'UTF-8 replacement character': { before: '\uFFFD\n', calls: [read()], state: 'unchanged' },
  });
});

test('a line that is deleted right beside one that was read again is a change', () => {
  const picture = replay([
    { row: 'read', sighting: { kind: 'whole', form: 'exact', text: 'a\nb\nc\nd\n' } },
    { row: 'again', sighting: { kind: 'lines', text: 'B', start: 2, totalLines: 5 } },
  ]);
  const states = ['a\nB\nc\nd\n', 'a\nB\nd\n', 'B\nc\nd\n'].map((disk) => judge(picture, Buffer.from(disk)).state);
  expect(states).toEqual(['unchanged', 'changed', 'changed']);
});
