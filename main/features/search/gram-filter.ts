// A bitmap of a text's hashed n-grams, case folded. It can wrongly admit a text, but never wrongly rules one out.
// Every 4 and 8 characters make a gram. In scripts that write words in one or two characters, those do too.

const BITS_PER_CHARACTER = 2;
const SMALLEST_SIZE_LOG = 8;
const FIRST_WIDE_CHARACTER = 0x2e80;
const BEYOND_ASCII = /[\x80-\uffff]+/g;
const LOWER_CASE = 0x20202020;
const MIX = 0x9e3779b1 | 0;
const MIX_HIGH = 0x85ebca6b | 0;

/** The low byte of each character's folded form; 0 until first needed. */
const folded = new Uint8Array(0x10000);
const scratch = Buffer.allocUnsafeSlow(1 << 18);

const spareMarks = new Uint8Array(1 << 18);

/** Characters that a case-insensitive regular expression equates must get the same byte. */
function foldedByte(unit: number): number {
  const isSurrogate = unit >= 0xd800 && unit <= 0xdfff;
  const base = isSurrogate ? '\ufffd' : String.fromCharCode(unit).toLowerCase().toUpperCase().toLowerCase();
  const code = base.charCodeAt(0);
  return (folded[unit] = (code < 0x80 ? code : (code ^ (code >>> 7)) | 0x80) & 0xff || 1);
}

function isWide(unit: number): boolean {
  // The ranges left out hold letters that have case, and surrogates.
  return unit >= FIRST_WIDE_CHARACTER && unit < 0xd800 && (unit < 0xa640 || unit >= 0xac00);
}

/** One byte for each character. What is left of ASCII case goes when the grams are read. */
function fold(text: string, bytes: Buffer, onWide: (gram: number) => void): void {
  bytes.write(text, 'latin1');
  for (const { index, 0: run } of text.matchAll(BEYOND_ASCII)) {
    for (let at = 0, previous = 0; at < run.length; at++) {
      const unit = run.charCodeAt(at);
      bytes[index + at] = folded[unit] || foldedByte(unit);
      if (isWide(unit)) onWide(unit);
      if (isWide(unit) && isWide(previous)) onWide((previous << 16) | unit);
      previous = unit;
    }
  }
}

/** The hottest loop of an import. Storing a byte for each bit, and packing them afterwards, beats setting bits. */
function markGrams(marks: Uint8Array, shift: number, text: DataView, length: number): void {
  for (let at = 0; at + 8 <= length; at++) {
    const head = text.getInt32(at, true) | LOWER_CASE;
    marks[Math.imul(head, MIX) >>> shift] = 1;
    marks[Math.imul(Math.imul(head, MIX_HIGH) ^ (text.getInt32(at + 4, true) | LOWER_CASE), MIX) >>> shift] = 1;
  }
  for (let at = Math.max(0, length - 7); at + 4 <= length; at++)
    marks[Math.imul(text.getInt32(at, true) | LOWER_CASE, MIX) >>> shift] = 1;
}

export function filterOf(texts: string[], bytes: number): Uint8Array {
  const marks = 8 * bytes <= spareMarks.length ? spareMarks.subarray(0, 8 * bytes).fill(0) : new Uint8Array(8 * bytes);
  const shift = Math.clz32(marks.length) + 1;
  for (const text of texts) {
    const units = text.length <= scratch.length ? scratch : Buffer.allocUnsafeSlow(text.length);
    fold(text, units, (gram) => (marks[Math.imul(gram, MIX) >>> shift] = 1));
    markGrams(marks, shift, new DataView(units.buffer), text.length);
  }
  const words = new Int32Array(marks.buffer, 0, 2 * bytes);
  const filter = new Uint8Array(bytes);
  // The multiplication gathers a bit from each of eight bytes into the top one.
  for (let at = 0; at < bytes; at++)
    filter[at] = Math.imul((words[2 * at] ?? 0) | ((words[2 * at + 1] ?? 0) << 4), 0x01020408) >>> 24;
  return filter;
}

export function buildFilter(texts: string[]): Uint8Array {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  return filterOf(texts, 2 ** (Math.max(SMALLEST_SIZE_LOG, Math.round(Math.log2(length * BITS_PER_CHARACTER))) - 3));
}
