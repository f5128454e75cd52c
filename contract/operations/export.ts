import { z } from 'zod';
import { returning } from '../operation.ts';
import { sessionKey } from './sessions.ts';

const exportOptions = z.object({
  format: z.enum(['text', 'markdown', 'html', 'pdf', 'json', 'jsonl', 'bundle']),
  tools: z.enum(['none', 'summaries', 'everything']).default('everything'),
  thinking: z.boolean().default(false),
  subagents: z.boolean().default(false),
  /** The history from before the last compaction. */
  compacted: z.boolean().default(true),
  /** Such as `1-3, 7`; empty for all. */
  turns: z
    .string()
    .regex(/^\s*(\d+(\s*[-–]\s*\d*)?\s*(,\s*|$))*$/, 'Write the turns like this: 1-3, 7, 10-.')
    .default(''),
  redact: z.boolean().default(true),
  /** Ids of found secrets to leave in. */
  keep: z.array(z.string()).default([]),
  /** Other text to take out. */
  remove: z.array(z.string()).default([]),
  shortenHome: z.boolean().default(false),
});
export type ExportOptions = z.output<typeof exportOptions>;

/** With `comparison`, the two sessions are exported as one comparison. */
const exportRequest = z.object({
  sessions: z.array(sessionKey).min(1),
  comparison: z.boolean().default(false),
  options: exportOptions,
});
export type ExportRequest = z.output<typeof exportRequest>;
export const parseExportOptions = (options: unknown) => exportOptions.safeParse(options);

export interface ExportPreview {
  /** The start of exactly what would be written; of a PDF, the page that is printed; of several sessions, the first. */
  text: string;
  isWhole: boolean;
  /** `hint` shows only the ends of the value. */
  secrets: { id: string; kind: string; hint: string }[];
  hasImages: boolean;
}

export const exportOperations = {
  'export.preview': returning<ExportPreview>().takes(exportRequest),
  /** Returns the path written, `clipboard`, or null if it was cancelled. Several sessions go into a new folder. */
  'export.run': returning<string | null>().takes(exportRequest.extend({ to: z.enum(['clipboard', 'disk']) })),
  'export.cancel': returning<void>().takes(z.object({})),
};
