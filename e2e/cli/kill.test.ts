import { readFileSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFileBytes } from '../../main/library/blocks.ts';
import { transcriptFiles } from '../../main/library/files.ts';
import { noise } from '../harness/arbitraries.ts';
import { openReprise, useScratch } from '../harness/library.ts';
import { repriseJson, startReprise } from '../harness/programs.ts';
import { newTranscript } from '../harness/transcripts.ts';

test('kill -9 at any moment, with two importers running, loses nothing', async () => {
  const scratch = useScratch();
  const transcripts = Array.from({ length: 12 }, () => newTranscript(scratch));
  let killed = 0;
  for (const [round, delays] of (
    await fc.sample(fc.tuple(fc.integer({ min: 150, max: 900 }), fc.integer({ min: 150, max: 900 })), { numRuns: 8 })
  ).entries()) {
    for (const [index, transcript] of transcripts.entries()) {
      transcript.turn(`round-${round}-of-${index}-`);
      for (let call = 0; call < (index === 0 ? 40 : 3); call++) transcript.bash('noise', noise());
      transcript.save();
    }
    await Promise.all(
      delays.map(async (delay) => {
        const { child, exited } = startReprise(scratch, ['import']);
        await setTimeout(delay);
        child.kill('SIGKILL');
        const [code, signal] = await exited;
        if (signal) killed++;
        else expect(code).toBe(0);
      }),
    );
  }
  expect(killed).toBeGreaterThan(0);

  await Promise.all([repriseJson(scratch, 'import'), repriseJson(scratch, 'import')]);
  const originals = transcripts.map(({ path }) => readFileSync(path));
  rmSync(scratch.store, { recursive: true });
  const { services, session, search } = openReprise(scratch);
  for (const [index, { id }] of transcripts.entries()) {
    const files = transcriptFiles(services.library, (await session(id)).key);
    expect(files).toHaveLength(1);
    expect(Buffer.concat([...readFileBytes(services.library, files[0])]).equals(originals[index])).toBe(true);
  }
  expect(await search('round-')).toHaveLength(8 * transcripts.length);
});
