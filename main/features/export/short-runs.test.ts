import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inShortRuns } from './short-runs.ts';

test('runs hold every byte, and never split a line', async () => {
  const lengths = fc.array(fc.oneof(fc.nat(300), fc.nat(200_000)), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(lengths, async (lines) => {
      const text = lines.map((length) => 'x'.repeat(length)).join('\n');
      const runs = Array.from(inShortRuns([Buffer.from(text)]), String);
      expect(runs.join('')).toBe(text);
      expect(runs.slice(0, -1).every((run) => run.endsWith('\n'))).toBe(true);
      expect(runs.filter((run) => run.length > 131_072 && run.slice(0, -1).includes('\n'))).toEqual([]);
    }),
    { numRuns: 50 },
  );
});
