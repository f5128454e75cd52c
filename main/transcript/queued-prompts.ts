import { type Entry, Flag } from './entry.ts';
import type { Mark, Tree } from './tree.ts';

/** Prompts typed during a turn that some CLI versions record only as queue lines, each at its point of removal. */
export function queueOnlyPrompts({ marks, nodes }: Tree): Mark[] {
  let queue: Entry[] = [];
  const removed: Mark[] = [];
  for (const { entry, position } of marks) {
    // Each revision of a file repeats the queue lines, and only the newest one's are read.
    if (entry.file !== nodes.at(-1)?.head.file) continue;
    if (entry.kind === 'enqueue') queue.push(entry);
    else if (entry.kind === 'dequeue') queue.shift();
    else if (entry.kind === 'queue-clear') queue = [];
    else if (entry.kind === 'queue-remove') {
      const index = entry.group === 0 ? 0 : queue.findIndex((queued) => queued.group === entry.group);
      const [queued] = index === -1 ? [] : queue.splice(index, 1);
      if (!queued || !(queued.flags & Flag.typed)) continue;
      const source = entry.group === 0 ? queued : entry;
      removed.push({ entry: { ...source, kind: 'prompt', flags: Flag.midTurn }, position });
    }
  }
  if (removed.length === 0) return removed;

  const attached = nodes.filter(({ head }) => head.flags & Flag.midTurn).map(({ head }) => head.group);
  return removed.filter(({ entry }) => {
    const index = attached.indexOf(entry.group);
    if (index !== -1) attached.splice(index, 1);
    return index === -1;
  });
}
