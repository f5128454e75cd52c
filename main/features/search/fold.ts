/** The low byte of each character's folded form; 0 until first needed. */
const folded = new Uint8Array(0x10000);
const FIRST_WIDE_CHARACTER = 0x2e80;
const ANY_ASTRAL_CHARACTER = 0xfffd;
const HIGH_BITS = 0x80808080 | 0;

/** Characters that a case-insensitive regular expression equates must get the same byte. */
function foldedByte(unit: number): number {
  const code = String.fromCharCode(unit).toLowerCase().toUpperCase().toLowerCase().charCodeAt(0);
  return (folded[unit] = (code < 0x80 ? code : (code ^ (code >>> 7)) | 0x80) & 0xff || 1);
}

function isWide(unit: number): boolean {
  // The range left out holds letters that have case.
  return unit >= FIRST_WIDE_CHARACTER && unit < 0xd800 && (unit < 0xa640 || unit >= 0xac00);
}

/**
 * Overwrites UTF-8 with one byte for each character, and returns their number. ASCII keeps its case. In scripts that
 * write words in one or two characters, each of those, and each pair, is added to `wide`.
 */
export function foldInPlace(text: DataView, wide: number[]): number {
  const size = text.byteLength;
  let length = 0;
  for (let at = 0, previous = 0; at < size;) {
    const word = at + 4 <= size ? text.getInt32(at, true) : HIGH_BITS;
    if ((word & HIGH_BITS) === 0) {
      text.setInt32(length, word, true);
      length += 4;
      at += 4;
      previous = 0;
      continue;
    }
    const lead = text.getUint8(at++);
    const following = lead < 0x80 ? 0 : Math.clz32(~lead << 24) - 1;
    let unit = following === 0 ? lead : lead & (0x3f >> following);
    for (const end = at + following; at < end; at++) unit = (unit << 6) | (text.getUint8(at) & 0x3f);
    if (unit > 0xffff) unit = ANY_ASTRAL_CHARACTER;
    text.setUint8(length++, unit < 0x80 ? unit : folded[unit] || foldedByte(unit));
    if (isWide(unit)) wide.push(unit);
    if (isWide(unit) && isWide(previous)) wide.push((previous << 16) | unit);
    previous = unit;
  }
  return length;
}
