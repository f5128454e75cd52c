import { expand } from '../../library/compression.ts';
import { transcriptFiles } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { factsOf, readOutlines } from '../../library/pieces.ts';
import { markChanged } from '../../library/session-states.ts';
import { listSummaries, sessionsAwaitingSummary, setSummary } from '../../library/summaries.ts';
import { decodeOutline } from '../../transcript/outline-codec.ts';

/** CLI 1.0 and 2.0 write a session's title into some other file, naming one of its messages. This finds the session. */
export function matchSummaryTitles(library: Library): void {
  const sessions = sessionsAwaitingSummary(library);
  if (sessions.length === 0) return;
  const summaries = listSummaries(library);
  const titleAt = new Map(summaries.filter(({ leaf }) => leaf !== 0).map(({ leaf, text }) => [leaf, text]));
  const matches = sessions.map(({ key, summary }) => ({ key, summary, title: latestTitle(library, key, titleAt) }));
  library.index.write(() => {
    markChanged(
      library,
      matches.filter(({ summary, title }) => summary !== title).map(({ key }) => key),
    );
    for (const { key, title } of matches) setSummary(library, key, title, summaries.at(-1)?.id ?? 0);
  });
}

function latestTitle(library: Library, session: number, titleAt: Map<number, string>): string | null {
  let title: string | null = null;
  for (const file of transcriptFiles(library, session)) {
    if (factsOf(library, file.id)?.aiTitle) return null;
    for (const { outline } of readOutlines(library, file.id, 0)) {
      for (const { id } of decodeOutline(expand(outline), file.id)) title = titleAt.get(id) ?? title;
    }
  }
  return title;
}
