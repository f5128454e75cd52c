import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { compress, expand } from './compression.ts';

test('each result stands alone and gives its bytes back, at any size and however well they compress', () => {
  const inputs = [0, 1, 100, 131_072, 2_080_000, 2_097_152, 5_000_000, 7].flatMap((size) => [
    randomBytes(size),
    Buffer.alloc(size, 'ab'),
  ]);
  const packed = inputs.map(compress);
  expect(packed.toReversed().map((data, index) => expand(data).equals(inputs.at(-1 - index)))).toEqual(
    inputs.map(() => true),
  );
});

test('damaged data is refused, and does not harm what is expanded next', () => {
  const bytes = Buffer.from('some words '.repeat(20_000));
  const packed = compress(bytes);
  for (const damaged of [packed.subarray(0, 2), packed.subarray(0, -5), Buffer.from(packed).fill(0xff, 4, 12)]) {
    expect(() => expand(damaged)).toThrow('cannot be expanded');
    expect(expand(packed).equals(bytes)).toBe(true);
  }
});
