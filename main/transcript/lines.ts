import { isObject, type JsonObject, parseJson } from './json.ts';
import { salvageRecords } from './salvage.ts';

export const NEWLINE = 0x0a;
/** A longer line is archived, but counts as damaged: it would not fit in a JavaScript string with its parsed form. */
export const MAX_LINE_BYTES = 200_000_000;

export type RecordVisitor = (record: JsonObject, start: number, length: number) => void;

/** Visits every record in `bytes`, which start at a line, and returns the number of damaged lines. */
export function eachRecord(bytes: Buffer, visit: RecordVisitor): number {
  let damaged = 0;
  for (let start = 0; start < bytes.length;) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline === -1 ? bytes.length : newline;
    // An unterminated last line is still being written, so it is not damaged.
    if (!readLine(bytes, start, end, visit) && newline !== -1) damaged++;
    start = end + 1;
  }
  return damaged;
}

function readLine(bytes: Buffer, start: number, end: number, visit: RecordVisitor): boolean {
  if (end - start > MAX_LINE_BYTES) return false;
  const text = lineText(bytes, start, end);
  if (text === '') return true;
  const value = parseJson(text);
  if (isObject(value)) visit(value, start, end - start);
  if (value !== undefined) return true;
  salvageRecords(bytes.subarray(start, end), (record, at, length) => visit(record, start + at, length));
  return false;
}

/** `trim` also drops a byte order mark and a carriage return. */
export function lineText(bytes: Buffer, start: number, end: number): string {
  return bytes.toString('utf8', start, end).trim();
}
