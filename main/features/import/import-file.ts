import { realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { messageOf, RepriseError } from '../../../contract/errors.ts';
import { pathUnder } from '../../../contract/paths.ts';
import { readStart } from '../../claude/file-ends.ts';
import { defaultStore } from '../../system/locations.ts';
import { isDirectory } from '../../system/repository.ts';
import type { Services } from '../services.ts';
import { inStagingFolder } from '../staging.ts';
import type { Arrival } from './adopt.ts';
import type { Importer } from './importer.ts';
import { registerStore } from './register-store.ts';

/** Imports a bundle or a bare transcript into the library, and returns its sessions. `directory` is where its project is here. */
export async function importFile(services: Services, path: string, directory?: string): Promise<number[]> {
  const { library, sessions, importer } = services;
  if (directory !== undefined && !isDirectory(resolve(directory)))
    throw new RepriseError('bad-input', `${directory} is not a folder.`);
  return inStagingFolder(library, async (staging) => {
    const arrivals = await readArrivals(importer, resolve(path), staging).catch((error) => {
      throw new RepriseError('bad-file', `${basename(path)} was not imported: ${messageOf(error)}`);
    });
    const keys = await importer.adopt(registerStore(library, defaultStore(await services.shellEnv())), arrivals);
    // Sessions in subfolders and worktrees keep their place under the project's top folder.
    const top = arrivals.flatMap((arrival) => arrival.directory ?? []).toSorted((a, b) => a.length - b.length)[0];
    for (const [index, key] of directory === undefined ? [] : keys.entries()) {
      const rest = pathUnder(top ?? '', arrivals[index]?.directory ?? top ?? '');
      const inside = join(realpathSync(directory ?? ''), rest?.split('/').includes('..') ? '' : (rest ?? ''));
      if (rest !== null) sessions.annotate([key], () => ({ directory: inside }));
    }
    sessions.announce(keys);
    return keys;
  });
}

async function readArrivals(importer: Importer, path: string, staging: string): Promise<Arrival[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(stats ? 'it is not a file.' : 'there is no such file.');
  if (readStart(path, 2).toString() === 'PK') return (await import('./read-bundle.ts')).readBundle(path, staging);
  return [await importer.readLooseTranscript(path)];
}
