import { readEnds } from '../../claude/file-ends.ts';
import { absolutePath, placeOf } from '../../claude/store-layout.ts';
import { revisionsOf } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { ensureSessionKey } from '../../library/session-keys.ts';
import { listPreviewed, markChanged, type Preview, setLastActivity, setPreview } from '../../library/session-states.ts';
import { emptyFacts } from '../../transcript/facts.ts';
import { outlineBytes } from '../../transcript/read-transcript.ts';
import type { Task } from './task.ts';

const END_BYTES = 4096;
const FIRST_BATCH = 100;
const LATER_BATCH = 1000;

/** Lists new sessions from the two ends of their files, ahead of a long import. The newest come first, and on their own. */
export function previewSessions(library: Library, tasks: Task[], onListed: () => void): void {
  const waiting = library
    .read(() =>
      tasks.filter(
        ({ store, path }) => placeOf(path)?.role === 'transcript' && revisionsOf(library, store.id, path).length === 0,
      ),
    )
    .toSorted((a, b) => b.modifiedAt - a.modifiedAt);
  for (let count = FIRST_BATCH; waiting.length > 0; count = LATER_BATCH) {
    previewBatch(library, waiting.splice(0, count));
    onListed();
  }
}

function previewBatch(library: Library, tasks: Task[]): void {
  const found = tasks.flatMap(({ store, path, bytes: size, modifiedAt }) => {
    const facts = emptyFacts();
    const [head, tail] = readEnds(absolutePath(store.path, path), size, END_BYTES);
    if (head) outlineBytes(head, 0, facts);
    const { firstPrompt } = facts;
    if (tail) outlineBytes(tail, 0, facts);
    const preview: Preview = { path, size, modifiedAt, facts: { ...facts, firstPrompt, damagedLines: 0 } };
    return facts.hasConversation ? [{ store: store.id, id: placeOf(path)?.sessionId ?? '', preview }] : [];
  });
  const previews = library.archive.write(
    () => new Map(found.map(({ store, id, preview }) => [ensureSessionKey(library, store, id), preview])),
  );
  library.index.write(() => {
    markChanged(library, previews.keys());
    for (const [key, preview] of previews) {
      setPreview(library, key, preview);
      setLastActivity(library, key, preview.facts.lastTime);
    }
  });
}

/** Once nothing is left to import, a preview can only be of a file that vanished or could not be read. */
export function dropPreviews(library: Library): void {
  const keys = listPreviewed(library);
  if (keys.length === 0) return;
  library.index.write(() => {
    for (const key of keys) setPreview(library, key, null);
    markChanged(library, keys);
  });
}
