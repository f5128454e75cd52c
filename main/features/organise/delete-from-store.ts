import { rm } from 'node:fs/promises';
import { scanStore } from '../../claude/scan.ts';
import { absolutePath } from '../../claude/store-layout.ts';
import type { Erasure } from '../../library/erase.ts';
import { filesOfSession, getFile } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { listStores } from '../../library/stores.ts';
import { createJob } from '../../system/job.ts';

/** Deletes Claude Code's own copies of what is about to be erased, but for the sidecars that a fork inherits. */
export async function deleteFromStore(library: Library, { sessions, plans, bequests }: Erasure): Promise<void> {
  const job = createJob();
  const inherited = new Set(bequests.map(({ file }) => getFile(library, file)?.path));
  const kept = [
    ...plans.flatMap((id) => getFile(library, id) ?? []),
    ...sessions.flatMap((key) => filesOfSession(library, key)),
  ];
  for (const { id, path: root } of listStores(library)) {
    const files = kept.filter(({ store }) => store === id);
    const paths = new Set(files.map(({ path }) => path));
    // The library has not seen what came after a project was excluded.
    for (const { path } of files.filter(({ role }) => role === 'transcript')) {
      const found = await scanStore(root, path.replace(/\.jsonl$/, ''), { letOthersIn: job.advance });
      for (const sidecar of found.files.keys()) paths.add(sidecar);
    }
    for (const path of paths.difference(inherited)) await rm(absolutePath(root, path), { force: true });
  }
}
