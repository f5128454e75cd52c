import { baseName } from '../../../contract/paths.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { type ArchivedFile, filesOfSession, transcriptFiles } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';

/** The subagents and spilled results of `owners` that a fork names, and has no copies of. */
export function inheritedSidecars(library: Library, fork: number, owners: number[]): ArchivedFile[] {
  const isSidecar = ({ path, role }: ArchivedFile): boolean => role === 'spill' || /\/agent-[^/]+$/.test(path);
  const sought = new Set(
    owners
      .flatMap((key) => filesOfSession(library, key))
      .filter((file) => isSidecar(file) && filesOfSession(library, fork, baseName(file.path)).length === 0),
  );
  const found: ArchivedFile[] = [];
  // An inherited subagent can name sidecars of its own.
  const readers = sought.size === 0 ? [] : transcriptFiles(library, fork);
  for (const reader of readers) {
    for (const bytes of readFileBytes(library, reader)) {
      for (const file of sought) {
        const name = baseName(file.path);
        if (!bytes.includes(file.role === 'spill' ? name : name.replaceAll(/^agent-|\..*/g, ''))) continue;
        sought.delete(file);
        found.push(file);
        if (file.role === 'subagent') readers.push(file);
      }
    }
  }
  return found.toSorted((a, b) => a.id - b.id);
}
