import { cutBlocks } from '../import/cut-blocks.ts';

/** Looking for secrets in a whole block would hold up other calls. */
const RUN_BYTES = 128 * 1024;

/** The same bytes, in shorter runs of whole lines. */
export function* inShortRuns(blocks: Iterable<Buffer>): Generator<Buffer> {
  for (const block of blocks)
    for (const { start, end } of cutBlocks(block, true, RUN_BYTES)) yield block.subarray(start, end);
}
