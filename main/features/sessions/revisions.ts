import { type ArchivedFile, transcriptFiles } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { factsOf } from '../../library/pieces.ts';
import type { Facts } from '../../transcript/facts.ts';

export interface Revision {
  file: ArchivedFile;
  facts: Facts;
}

export interface Revisions {
  /** Every revision and copy of the transcript, oldest first. */
  all: Revision[];
  /** The one that stands for the session: what a resume would read, or a restore would write. */
  primary: Revision;
}

/** Null when no file of the session holds a conversation. */
export function readRevisions(library: Library, session: number): Revisions | null {
  const all = transcriptFiles(library, session).flatMap((file) => {
    const facts = factsOf(library, file.id);
    return facts ? [{ file, facts }] : [];
  });
  // The latest conversation at each path; of several paths, one that is in the store, and then the longest.
  const latest = new Map(all.filter(({ facts }) => facts.hasConversation).map((each) => [each.file.path, each]));
  const inStore = ({ file }: Revision): number => Number(file.goneAt === null);
  const [primary] = [...latest.values()].toSorted((a, b) => inStore(b) - inStore(a) || b.file.size - a.file.size);
  return primary ? { all, primary } : null;
}
