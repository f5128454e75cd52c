const block = new Int32Array(32);

/** Swaps the block's rows and columns, by swapping ever smaller quarters of it. */
function transposeBlock(): void {
  for (let span = 16, mask = 0xffff; span > 0; span >>= 1, mask ^= mask << span) {
    for (let row = 0; row < 32; row = (row + span + 1) & ~span) {
      const upper = block[row] ?? 0;
      const lower = block[row + span] ?? 0;
      const swapped = ((upper >>> span) ^ lower) & mask;
      block[row] = upper ^ (swapped << span);
      block[row + span] = lower ^ swapped;
    }
  }
}

/** The words of 32 columns, from one word of each. */
function transposeGroup(columns: DataView[], first: number, word: number, rows: Int32Array): void {
  const groups = columns.length >> 5;
  for (let at = 0; at < 32; at++) block[at] = columns[first + at]?.getInt32(4 * word, true) ?? 0;
  transposeBlock();
  for (let at = 0, to = 32 * word * groups + (first >> 5); at < 32; at++, to += groups) rows[to] = block[at] ?? 0;
}

/** Bit `b` of bitmap `c` becomes bit `c` of row `b`. Both the bitmaps and their bits must number a multiple of 32. */
export function transpose(bitmaps: Uint8Array[]): Uint8Array {
  const columns = bitmaps.map(({ buffer, byteOffset, length }) => new DataView(buffer, byteOffset, length));
  const words = (bitmaps[0]?.length ?? 0) / 4;
  const rows = new Int32Array(words * columns.length);
  for (let word = 0; word < words; word++)
    for (let first = 0; first < columns.length; first += 32) transposeGroup(columns, first, word, rows);
  return new Uint8Array(rows.buffer);
}
