// A bitmap of a text's hashed n-grams, case folded. It can wrongly admit a text, but never wrongly rules one out.
// Every 4 and 8 characters make a gram. In scripts that write words in one or two characters, those do too.

const BITS_PER_CHARACTER = 2;
const FIRST_WIDE_CHARACTER = 0x2e80;
const MIX = 0x9e3779b1 | 0;
const MIX_HIGH = 0x85ebca6b | 0;

/** The low byte of each character's folded form; 0 until first needed. */
const folded = new Uint8Array(0x10000);

/** Characters that a case-insensitive regular expression equates must get the same byte. */
function foldedByte(unit: number): number {
  const isSurrogate = unit >= 0xd800 && unit <= 0xdfff;
  const fold = isSurrogate ? '\ufffd' : String.fromCharCode(unit).toLowerCase().toUpperCase().toLowerCase();
  const code = fold.charCodeAt(0);
  return (folded[unit] = (code < 0x80 ? code : (code ^ (code >>> 7)) | 0x80) & 0xff || 1);
}

function isWide(unit: number): boolean {
  // The ranges left out hold letters that have case, and surrogates.
  return unit >= FIRST_WIDE_CHARACTER && unit < 0xd800 && (unit < 0xa640 || unit >= 0xac00);
}

function eachGram(text: string, visit: (hash: number) => void): void {
  for (let index = 0, low = 0, high = 0, previous = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    high = (high << 8) | (low >>> 24);
    low = (low << 8) | (folded[unit] || foldedByte(unit));
    if (index >= 3) visit(Math.imul(low, MIX));
    if (index >= 7) visit(Math.imul(Math.imul(high, MIX_HIGH) ^ low, MIX));
    if (isWide(unit)) {
      visit(Math.imul(unit, MIX));
      if (isWide(previous)) visit(Math.imul((previous << 16) | unit, MIX));
    }
    previous = unit;
  }
}

export function buildFilter(text: string): Uint8Array {
  const sizeLog = Math.max(8, Math.round(Math.log2(text.length * BITS_PER_CHARACTER)));
  const shift = 32 - sizeLog;
  const filter = new Uint8Array(2 ** (sizeLog - 3));
  eachGram(text, (hash) => {
    const bit = hash >>> shift;
    filter[bit >>> 3] = (filter[bit >>> 3] ?? 0) | (1 << (bit & 7));
  });
  return filter;
}

export function gramsOf(terms: string[]): Int32Array {
  const hashes = new Set<number>();
  for (const term of terms) eachGram(term, (hash) => hashes.add(hash));
  // Long grams come last and are the rarest, so testing them first rules a text out soonest.
  return Int32Array.from(hashes).toReversed();
}

export function mayContain(filter: Uint8Array, grams: Int32Array): boolean {
  const shift = Math.clz32(filter.length) - 2;
  for (const hash of grams) {
    const bit = hash >>> shift;
    if (((filter[bit >>> 3] ?? 0) & (1 << (bit & 7))) === 0) return false;
  }
  return true;
}
