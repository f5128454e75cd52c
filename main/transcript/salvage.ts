import { isObject, type JsonObject, parseJson } from './json.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN = 0x7b;
const CLOSE = 0x7d;
const CONTINUES_A_VALUE = new Set(Buffer.from(',}]'));
/** Each false start rescans the line, so their number is capped. */
const MAX_FALSE_STARTS = 64;

/** Finds the whole records in a damaged line, such as one glued to a torn record or padded with NULs. */
export function salvageRecords(line: Buffer, visit: (record: JsonObject, start: number, length: number) => void): void {
  let falseStarts = 0;
  let start = line.indexOf('{"');
  while (start !== -1 && falseStarts < MAX_FALSE_STARTS) {
    const end = endOfObject(line, start);
    const value = end === -1 ? undefined : parseJson(line.toString('utf8', start, end));
    if (!isObject(value)) falseStarts++;
    else if (isRecord(value) && !CONTINUES_A_VALUE.has(line[end] ?? 0)) visit(value, start, end - start);
    start = line.indexOf('{"', isObject(value) ? end : start + 1);
  }
}

function isRecord(value: JsonObject): boolean {
  return typeof value.sessionId === 'string' && typeof value.type === 'string';
}

function endOfObject(line: Buffer, start: number): number {
  let depth = 0;
  let inString = false;
  for (let index = start; index < line.length; index++) {
    const byte = line[index];
    if (byte === QUOTE) inString = !inString;
    else if (inString) index += byte === BACKSLASH ? 1 : 0;
    else if (byte === OPEN) depth++;
    else if (byte === CLOSE && --depth === 0) return index + 1;
  }
  return -1;
}
