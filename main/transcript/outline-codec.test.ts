import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeOutline, encodeOutline } from './outline-codec.ts';

test('an outline comes back exactly, whatever its ids and times', async () => {
  const id = fc.maxSafeNat();
  const entry = fc.record({
    kind: fc.constantFrom('link', 'prompt', 'queue-clear'),
    flags: fc.nat(127),
    file: fc.constant(7),
    offset: fc.nat().map((place) => 20 * place),
    length: fc.nat(200_000_000),
    part: fc.nat(100_000),
    id,
    parent: id,
    origin: id,
    group: id,
    ref: id,
    time: fc.date({ min: new Date('0000'), max: new Date('9999'), noInvalidDate: true }).map(Number),
    label: fc.string(),
    path: fc.string({ unit: 'grapheme' }),
  });
  await fc.assert(
    fc.property(fc.array(entry), (entries) => {
      expect(decodeOutline(encodeOutline(entries), 7)).toEqual(entries);
    }),
  );
});
