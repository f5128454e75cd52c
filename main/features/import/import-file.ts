import { realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { messageOf, RepriseError } from '../../../contract/errors.ts';
import { pathUnder } from '../../../contract/paths.ts';
import { readEnds, readStart } from '../../claude/file-ends.ts';
import { projectFolderName } from '../../claude/store-layout.ts';
import { defaultStore } from '../../system/locations.ts';
import { isDirectory } from '../../system/repository.ts';
import { emptyFacts } from '../../transcript/facts.ts';
import { outlineBytes } from '../../transcript/read-transcript.ts';
import { sessionId } from '../export/bundle-format.ts';
import type { Services } from '../services.ts';
import { inStagingFolder } from '../staging.ts';
import { type Arrival, idFromContent, MAX_IMPORT_BYTES } from './adopt.ts';
import { registerStore } from './register-store.ts';

const SAMPLED_BYTES = 64_000_000;

/** Imports a bundle or a bare transcript into the library, and returns its sessions. `directory` is where its project is here. */
export async function importFile(services: Services, path: string, directory?: string): Promise<number[]> {
  const { library, sessions, importer } = services;
  if (directory !== undefined && !isDirectory(resolve(directory)))
    throw new RepriseError('bad-input', `${directory} is not a folder.`);
  return inStagingFolder(library, async (staging) => {
    const arrivals = await readArrivals(resolve(path), staging).catch((error) => {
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

async function readArrivals(path: string, staging: string): Promise<Arrival[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(stats ? 'it is not a file.' : 'there is no such file.');
  if (readStart(path, 2).toString() === 'PK') return (await import('./read-bundle.ts')).readBundle(path, staging);
  if (stats.size > MAX_IMPORT_BYTES) throw new Error('it is over 50 GB.');
  const facts = emptyFacts();
  for (const bytes of readEnds(path, stats.size, SAMPLED_BYTES)) outlineBytes(bytes, 0, facts);
  if (!facts.hasConversation) throw new Error('it is neither a Reprise bundle nor a Claude Code transcript in UTF-8.');
  // A file that was saved under another name still says which session it is.
  const named = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i.exec(basename(path))?.[0];
  const id = sessionId.safeParse(named ?? facts.writers.at(-1)).data ?? idFromContent(path);
  const recorded = facts.relocatedTo ?? facts.directories[0] ?? null;
  return [
    {
      id,
      directory: recorded,
      notes: {},
      files: [
        {
          path: `projects/${projectFolderName(recorded ?? 'imported')}/${id}.jsonl`,
          source: path,
          modifiedAt: stats.mtimeMs,
        },
      ],
    },
  ];
}
