import type { Usage } from '../../../contract/views/import.ts';
import { compress, expand } from '../../library/compression.ts';

type Tokens = [input: number, output: number, written: number, read: number];

/** Tokens by API message. Every line of a message repeats its usage, and so does every fork. */
export type UsageTable = Map<number, Tokens>;

const ROW_BYTES = 5 * 8;

/** The output count grows while a message streams, so the highest is the final one. */
export function noteUsage(table: UsageTable, message: number, tokens: Tokens): void {
  if (tokens[1] >= (table.get(message)?.[1] ?? 0)) table.set(message, tokens);
}

export function encodeUsage(table: UsageTable): Uint8Array | null {
  const cells: number[] = [];
  for (const [message, tokens] of table) cells.push(message, ...tokens);
  return cells.length === 0 ? null : compress(new Uint8Array(Float64Array.from(cells).buffer));
}

export function totalUsage(encodedTables: Uint8Array[]): Usage {
  const table: UsageTable = new Map();
  for (const encoded of encodedTables) {
    const bytes = expand(encoded);
    const cell = (row: number, column: number): number => bytes.readDoubleLE(row + 8 * column);
    for (let row = 0; row < bytes.length; row += ROW_BYTES) {
      noteUsage(table, cell(row, 0), [cell(row, 1), cell(row, 2), cell(row, 3), cell(row, 4)]);
    }
  }
  const usage = { inputTokens: 0, outputTokens: 0, cacheCreationInputTokens: 0, cacheReadInputTokens: 0 };
  for (const [input, output, written, read] of table.values()) {
    usage.inputTokens += input;
    usage.outputTokens += output;
    usage.cacheCreationInputTokens += written;
    usage.cacheReadInputTokens += read;
  }
  return usage;
}
