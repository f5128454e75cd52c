import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sessionSteps } from '../../e2e/harness/arbitraries.ts';
import { createTranscriptBuilder } from './builder.ts';
import { contextItems, historyItems } from './plain-items.ts';
import { readTranscript } from './read-transcript.ts';

const start = () => createTranscriptBuilder({ id: 'one', cwd: '/work' });

function read(text) {
  const { conversation, facts } = readTranscript(Buffer.from(text));
  const texts = (items) => items.map((item) => item.text);
  return {
    facts,
    conversation,
    history: texts(historyItems(conversation)),
    context: texts(contextItems(conversation)),
  };
}

test('a rewound turn leaves both readings, and is kept as a branch', () => {
  const session = start();
  session.prompt('one');
  const fork = session.reply('first');
  session.prompt('wrong');
  session.reply('astray');
  session.state.leaf = fork;
  session.prompt('right');
  const { history, context, conversation } = read(session.text());
  expect(history).toEqual(['one', 'first', 'right']);
  expect(context).toEqual(history);
  expect(conversation.rewound).toHaveLength(1);
});

test('the history runs through a compaction, and the context starts at it', () => {
  const session = start();
  session.prompt('early');
  session.compact('summary');
  session.prompt('late');
  expect(read(session.text())).toMatchObject({ history: ['early', 'summary', 'late'], context: ['summary', 'late'] });
});

test('of two terminals, the one that exited last is resumed, and both are shown', () => {
  const session = start();
  const fork = session.prompt('shared');
  const first = session.prompt('from A');
  session.state.leaf = fork;
  session.prompt('from B');
  session.meta({ type: 'last-prompt', leafUuid: first });
  expect(read(session.text())).toMatchObject({
    history: ['shared', 'from A', 'from B'],
    context: ['shared', 'from A'],
  });
});

test('a damaged line costs that line alone, and an unknown type is no damage', () => {
  const session = start();
  session.prompt('before');
  session.lines.push('{"type":"user","mess\n');
  session.meta({ type: 'from-the-future' });
  session.reply('after');
  expect(read(session.text())).toMatchObject({ history: ['before', 'after'], facts: { damagedLines: 1 } });
});

test('a file saved with a byte order mark, CRLF and blank lines reads like a clean one', async () => {
  await fc.assert(
    fc.property(sessionSteps, (steps) => {
      const session = start();
      for (const step of steps) step(session);
      const { history, context, facts } = read(session.text());
      expect(read(`\uFEFF${session.text().replaceAll('\n', '\r\n\r\n')}`)).toMatchObject({ history, context, facts });
    }),
  );
});

test('no value in any field, and no damage to any byte, makes reading throw', async () => {
  const corrupt = (value, path, junk) => {
    const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
    if (path.length === 0 || keys.length === 0) return junk;
    const key = keys[path[0] % keys.length];
    return Object.assign(value, { [key]: corrupt(value[key], path.slice(1), junk) });
  };
  const damage = fc.record({
    line: fc.nat(),
    path: fc.array(fc.nat(), { minLength: 1, maxLength: 5 }),
    junk: fc.jsonValue(),
    byte: fc.nat(),
  });
  await fc.assert(
    fc.property(sessionSteps, fc.array(damage), (steps, damages) => {
      const session = start();
      session.prompt('intact');
      for (const step of steps) step(session);
      const lines = session.lines.filter((line) => line.includes('sessionId')).map((line) => JSON.parse(line));
      for (const { line, path, junk } of damages)
        if (line % lines.length > 0) corrupt(lines[line % lines.length], path, junk);
      const bytes = Buffer.from(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
      const safe = bytes.indexOf('\n') + 1;
      for (const { byte } of damages.slice(0, 2)) bytes[safe + (byte % bytes.length)] = byte % 256;
      expect(read(bytes).facts.hasConversation).toBe(true);
    }),
    { numRuns: Number(process.env.VITEST_FUZZ_RUNS ?? 300) },
  );
});

test('an input nested past the limit is named, not shown', () => {
  const session = start();
  session.call('Deep', { value: 'HERE' });
  const [text] = read(session.text().replace('"HERE"', '['.repeat(5000) + ']'.repeat(5000))).history;
  expect(text).toContain('nested over 200 levels');
});
