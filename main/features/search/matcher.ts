import type { SearchQuery } from '../../../contract/search-query.ts';
import { literalPattern } from '../../../contract/words.ts';
import { type ChunkHead, readChunkText } from '../../library/chunks.ts';
import type { Library } from '../../library/library.ts';
import { pullRequestIn } from '../../transcript/facts.ts';
import { decodeChunk, type Message } from './chunks.ts';

const SNIPPET_BEFORE = 40;
const SNIPPET_AFTER = 160;

export interface Matcher {
  matches(text: string): boolean;
  /** Newest first. */
  messagesIn(chunk: ChunkHead): Message[];
  snippet(text: string): string;
}

export function createMatcher(
  library: Library,
  { terms, after, before }: Pick<SearchQuery, 'terms' | 'after' | 'before'>,
): Matcher {
  const patterns = terms.map((term) => {
    const pattern = literalPattern([term]);
    // Pull request 48 is not pull request 482.
    return pullRequestIn(term) === term ? new RegExp(`${pattern.source}(?!\\d)`, pattern.flags) : pattern;
  });
  const matches = (text: string): boolean => patterns.every((pattern) => pattern.test(text));
  return {
    matches,
    messagesIn(chunk) {
      const data = readChunkText(library, chunk.id);
      // Spilled output has no time of its own.
      const inRange = ({ time }: Message): boolean => time === 0 || (time >= after && time < before);
      return data
        ? decodeChunk(data, matches)
            .filter((message) => inRange(message) && matches(message.text))
            .toReversed()
        : [];
    },
    snippet(text) {
      const match = patterns[0]?.exec(text);
      const start = Math.max(0, (match?.index ?? 0) - SNIPPET_BEFORE);
      const end = (match ? match.index + match[0].length : 0) + SNIPPET_AFTER;
      const excerpt = text
        .slice(start, end)
        .replaceAll(/\s+/g, ' ')
        .replaceAll(/\p{Surrogate}/gu, '')
        .trim();
      return `${start > 0 ? '…' : ''}${excerpt}${end < text.length ? '…' : ''}`;
    },
  };
}
