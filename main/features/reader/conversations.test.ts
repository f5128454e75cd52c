import { appendFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sessionSteps } from '../../../e2e/harness/arbitraries.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { readTranscript } from '../../transcript/read-transcript.ts';
import { buildThread } from './thread.ts';

test('following a session lets go of its earlier versions', async () => {
  const { scratch, services, session, texts } = openReprise();
  const transcript = newTranscript(scratch);
  const versions = [];
  for (let turn = 0; turn < 5; turn++) {
    transcript.turn(`turn ${turn}`).save();
    await texts(transcript.id);
    versions.push(new WeakRef(services.conversations.open((await session(transcript.id)).key)));
  }
  await setImmediate();
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  expect(versions.map((version) => version.deref() !== undefined)).toEqual([false, false, false, false, true]);
});

test('a session that is followed as it grows reads like one that is opened anew', async () => {
  const { scratch, services } = openReprise();
  const offsets = (entries) => entries.map((entry) => entry?.offset);
  const shape = (conversation) => {
    const { entries, history, context, rewound, partner } = conversation;
    return {
      readings: [entries, history, context, ...rewound.map((branch) => branch.entries)].map(offsets),
      rows: [false, true].map((proseOnly) => offsets(buildThread(0, conversation, null, proseOnly).rows)),
      positions: rewound.map(({ position }) => position),
      partners: offsets(history.map(partner)),
      isOneTree: context.every((entry) => history.includes(entry)),
    };
  };
  await fc.assert(
    fc.asyncProperty(sessionSteps, fc.array(fc.nat(), { minLength: 20, maxLength: 30 }), async (steps, cuts) => {
      const transcript = newTranscript(scratch).turn('start');
      const first = Buffer.byteLength(transcript.text());
      for (const step of steps) step(transcript);
      const bytes = Buffer.from(transcript.text());
      const ends = [first, ...cuts.map((cut) => first + (cut % (bytes.length - first + 1))), bytes.length].toSorted(
        (a, b) => a - b,
      );
      writeFile(transcript.path, '');
      for (const [index, end] of ends.entries()) {
        appendFileSync(transcript.path, bytes.subarray(ends[index - 1] ?? 0, end));
        await services.importer.importPaths([transcript.path]);
        const followed = services.conversations.open(services.sessions.find(1, transcript.id).key);
        expect(shape(followed)).toEqual(shape(readTranscript(bytes.subarray(0, end)).conversation));
      }
    }),
    { numRuns: 25 },
  );
});

test('a long session that is loaded in slices reads whole, even if it is opened meanwhile', async () => {
  const { scratch, services, session } = openReprise();
  const transcripts = [0, 1].map(() => {
    const transcript = newTranscript(scratch).turn('start');
    for (let call = 0; call < 100; call++) transcript.bash('flood', 'x'.repeat(200_000));
    return transcript.turn('end').save();
  });
  for (const [index, { id }] of transcripts.entries()) {
    const { key } = await session(id);
    const loading = services.conversations.load(key);
    if (index === 0) await loading;
    const conversation = services.conversations.open(key);
    await loading;
    expect(services.conversations.open(key)).toBe(conversation);
    expect(conversation.history).toHaveLength(204);
    expect(conversation.history.filter(conversation.partner)).toHaveLength(200);
  }
});

test('a long session gives its last rows before it is loaded, and they are those of the whole', async () => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch).turn('start');
  for (let round = 0; round < 700; round++) transcript.bash('flood', 'x'.repeat(20_000));
  const { key } = await session(transcript.turn('end').save().id);
  const ending = await call('reader.ending', { session: key, count: 10 });
  expect(ending).toMatchObject({ isWhole: false, from: 0, total: 10 });
  const whole = await call('reader.rows', { session: key, count: 10 });
  expect(whole).toMatchObject({ total: 704, rows: ending.rows });
  expect(await call('reader.ending', { session: key, count: 10 })).toEqual({ ...whole, isWhole: true });
});

test('a very long session stays loaded while a few short ones are opened', async () => {
  const { scratch, services, session } = openReprise();
  const long = newTranscript(scratch).turn('start');
  const content = Array.from({ length: 1000 }, () => ({ type: 'text', text: 'part' }));
  for (let line = 0; line < 160; line++) long.line({ type: 'assistant', message: { role: 'assistant', content } });
  const shorts = [1, 2, 3].map(() => newTranscript(scratch).turn('short').save());
  const { key } = await session(long.save().id);
  const conversation = services.conversations.open(key);
  expect(conversation.history.length).toBeGreaterThan(150_000);
  for (const { id } of shorts) services.conversations.open((await session(id)).key);
  expect(services.conversations.open(key) === conversation).toBe(true);
});

test('lines read in any order are right, while blocks come and go', async () => {
  const { scratch, services, session } = openReprise();
  const transcript = newTranscript(scratch);
  const reply = (turn) => `${turn} `.repeat(40_000 + ((turn * 7919) % 60_000)).trim();
  for (let turn = 0; turn < 80; turn++) transcript.turn(`ask ${turn}`, reply(turn));
  const { history, item } = services.conversations.open((await session(transcript.save().id)).key);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(79), { minLength: 20 }), async (turns) => {
      for (const turn of turns) expect(item(history[2 * turn + 1]).text === reply(turn)).toBe(true);
    }),
    { numRuns: 10 },
  );
});

test('the context of a long session is read from its end, unless it leads further back', async () => {
  const { scratch, services, session } = openReprise();
  for (const goesBack of [false, true]) {
    const transcript = newTranscript(scratch).turn('start');
    const early = transcript.state.leaf;
    for (let call = 0; call < 50; call++) transcript.bash('flood', 'x'.repeat(200_000));
    for (const summary of ['first', 'second']) {
      transcript.compact(summary);
      transcript.turn(`after the ${summary}`);
    }
    if (goesBack) transcript.state.leaf = early;
    const { key } = await session(transcript.turn('end').save().id);
    const recent = await services.conversations.loadContext(key);
    const whole = await services.conversations.load(key);
    expect(recent.context).toEqual(whole.context);
    expect(recent.history.length < whole.history.length).toBe(!goesBack);
  }
});
