import { z } from 'zod';
import { returning } from '../operation.ts';
import type { Item, RowPage, ToolDetail } from '../views/conversation.ts';
import { sessionKey } from './sessions.ts';

const thread = z.object({
  session: sessionKey,
  /** Keys of the subagent or rewound rows to descend through; empty for the main conversation. */
  within: z.array(z.string()).max(16).default([]),
  proseOnly: z.boolean().default(false),
});

const count = z.int().positive().max(500);

export const readerOperations = {
  /** Without `from`, the last `count` rows. */
  'reader.rows': returning<RowPage>().takes(thread.extend({ from: z.int().nonnegative().optional(), count })),
  /** The last `count` rows. Of a long session that is not loaded yet, they are read from its last lines alone. */
  'reader.ending': returning<RowPage & { isWhole: boolean }>().takes(thread.omit({ within: true }).extend({ count })),
  /** Indexes of the thread's prompt rows. */
  'reader.prompts': returning<number[]>().takes(thread),
  /** Index of the row with this key, or of the nearest one shown before it. Null if the thread lacks it. */
  'reader.locate': returning<number | null>().takes(thread.extend({ key: z.string() })),
  'reader.tool': returning<ToolDetail>().takes(thread.extend({ key: z.string() })),
  'reader.copy': returning<void>().takes(z.object({ text: z.string() })),
  'reader.items': returning<Item[]>().takes(z.object({ session: sessionKey, reading: z.enum(['history', 'context']) })),
};
