import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { readEnds } from '../../claude/file-ends.ts';
import { projectFolderName } from '../../claude/store-layout.ts';
import { emptyFacts } from '../../transcript/facts.ts';
import { outlineBytes } from '../../transcript/read-transcript.ts';
import { sessionId } from '../export/bundle-format.ts';
import { type Arrival, idFromContent, MAX_IMPORT_BYTES } from './adopt.ts';

const SAMPLED_BYTES = 64_000_000;

/** Works out which session a transcript from outside any store is. Throws the cause if it is none. */
export function readLooseTranscript(path: string): Arrival {
  const { size, mtimeMs: modifiedAt } = statSync(path);
  if (size > MAX_IMPORT_BYTES) throw new Error('it is over 50 GB.');
  const facts = emptyFacts();
  for (const bytes of readEnds(path, size, SAMPLED_BYTES)) outlineBytes(bytes, 0, facts);
  if (!facts.hasConversation) throw new Error('it is neither a Reprise bundle nor a Claude Code transcript in UTF-8.');
  // A file that was saved under another name still says which session it is.
  const named = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i.exec(basename(path))?.[0];
  const id = sessionId.safeParse(named ?? facts.writers.at(-1)).data ?? idFromContent(path);
  const directory = facts.relocatedTo ?? facts.directories[0] ?? null;
  const inStore = `projects/${projectFolderName(directory ?? 'imported')}/${id}.jsonl`;
  return { id, directory, notes: {}, files: [{ path: inStore, source: path, modifiedAt }] };
}
