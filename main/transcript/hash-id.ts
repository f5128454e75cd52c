/**
 * A 53-bit hash of an id, never 0; anything but a non-empty string gives 0. Numbers pack into a flat table and
 * compare fast, and a collision within one session is far less likely than a disk error.
 */
export function hashId(id: unknown): number {
  if (typeof id !== 'string' || id === '') return 0;
  let low = 0x811c9dc5;
  let high = id.length;
  for (let index = 0; index < id.length; index++) {
    const unit = id.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + unit, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (Math.imul(high ^ low, 0xc2b2ae35) >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}
