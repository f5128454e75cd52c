import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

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
