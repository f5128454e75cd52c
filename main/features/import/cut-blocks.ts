import { MAX_LINE_BYTES, NEWLINE } from '../../transcript/lines.ts';

/** Small enough to expand for one page of a session, large enough to compress well. */
export const BLOCK_BYTES = 1024 * 1024;

export interface Cut {
  start: number;
  end: number;
  /** The file's last line, which has no newline yet. */
  open: boolean;
}

/** Splits bytes into blocks of whole lines. A last, partial line is left over unless the file ends with it. */
export function cutBlocks(bytes: Buffer, endsFile: boolean, size = BLOCK_BYTES): Cut[] {
  const cuts: Cut[] = [];
  for (let start = 0; start < bytes.length;) {
    let end = bytes.lastIndexOf(NEWLINE, start + size - 1) + 1;
    if (end <= start) end = bytes.indexOf(NEWLINE, start) + 1;
    const open = end === 0;
    if (open) end = bytes.length;
    // A line too long to be read is still kept, in several blocks.
    if (end - start > MAX_LINE_BYTES + 1) cuts.push({ start, end: (end = start + MAX_LINE_BYTES + 1), open: false });
    else if (!open || endsFile) cuts.push({ start, end, open });
    start = end;
  }
  return cuts;
}
