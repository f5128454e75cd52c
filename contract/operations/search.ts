import { z } from 'zod';
import { returning } from '../operation.ts';
import { ofSession, sessionKey } from './sessions.ts';

const spot = z.object({ file: z.int(), offset: z.int(), part: z.int() });
/** Where a message is in the archive. */
export type Spot = z.infer<typeof spot>;

export interface Touch {
  path: string;
  edited: boolean;
}

export interface Hit {
  session: number;
  source: 'title' | 'file' | 'prompt' | 'reply' | 'tool';
  /** Null for a hit on the session as a whole. */
  spot: Spot | null;
  snippet: string;
  /** For a hit on a file: what the session did to it. */
  touch?: Touch;
  time: number;
}

export interface SearchResult {
  hits: Hit[];
  /** The words and phrases to highlight. */
  terms: string[];
  /** The limit was reached. */
  more: boolean;
}

export const searchOperations = {
  /** A new query on a `channel` cancels the one before it, which then gives null. */
  'search.query': returning<SearchResult | null>().takes(
    z.object({
      text: z.string().max(2000, 'A search can have at most 2,000 characters.'),
      limit: z.int().positive(),
      /** Such a search also tells of its progress, if it is slow. */
      onePerSession: z.boolean().default(false),
      /** Looks for the text as it is, in this session alone, and gives the hits in order. */
      within: sessionKey.optional(),
      channel: z.string().default(''),
    }),
  ),
  /** The keys of the rows to open, outermost first, to reach a hit. */
  'search.trail': returning<string[]>().takes(ofSession.extend({ spot })),
  /** The uuid of a hit's message. */
  'search.uuid': returning<string | null>().takes(ofSession.extend({ spot })),
  /** Paths that sessions read or edited. */
  'search.files': returning<string[]>().takes(z.object({ text: z.string() })),
};
