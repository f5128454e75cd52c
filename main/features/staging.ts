import { promises, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive } from '../claude/running.ts';
import type { Library } from '../library/library.ts';

/** A folder beside the library, for sessions' plain text on its way in or out. */
export async function inStagingFolder<Result>(
  library: Library,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  await using staging = await promises.mkdtempDisposable(join(library.folder, `staging-${process.pid}-`));
  return await work(staging.path);
}

/** Those of a process that ended in the middle. Forgetting a session would not reach them. */
export function removeAbandonedStaging({ folder }: Library): void {
  for (const name of readdirSync(folder)) {
    const pid = /^staging-(\d+)-/.exec(name)?.[1];
    if (pid !== undefined && !isAlive(Number(pid), null)) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
