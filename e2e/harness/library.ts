import { onTestFinished } from 'vitest';
import { createImporter } from '../../main/features/import/importer.ts';
import { NO_DESKTOP } from '../../main/features/no-desktop.ts';
import { createCall } from '../../main/features/operations.ts';
import { openServices } from '../../main/features/services.ts';
import { pagesOfFilesUnder } from '../../main/library/files.ts';
import { createScratch } from './scratch.ts';

/** A scratch machine that is removed when the test ends. */
export function useScratch(projectName?: string) {
  const scratch = createScratch(projectName);
  onTestFinished(() => scratch.remove());
  return scratch;
}

/** The real features on a scratch machine, in this process. */
export function openReprise(scratch = useScratch(), desktop = {}) {
  const services = openServices(scratch.env, { ...NO_DESKTOP, ...desktop }, (library, onStatus) =>
    createImporter(library, { onStatus }),
  );
  onTestFinished(() => services.close());
  const call = createCall(services);
  const session = async (id: string) => {
    await call('import.catchUp', {});
    const found = services.sessions.list().find((each) => each.id === id);
    if (!found) throw new Error(`No session ${id}`);
    return found;
  };
  const items = async (id: string, reading: 'history' | 'context' = 'history') =>
    call('reader.items', { session: (await session(id)).key, reading });
  const texts = async (id: string, reading?: 'history' | 'context') =>
    (await items(id, reading)).map((item) => item.text);
  const search = async (text: string) => {
    await call('import.catchUp', {});
    const { hits } = await call('search.query', { text, limit: 10_000 });
    return hits.map((hit) => ({ ...hit, id: services.sessions.get(hit.session).id }));
  };
  const keptPaths = async () => {
    await call('import.catchUp', {});
    return [...pagesOfFilesUnder(services.library, 1, '')].flat().map(({ path }) => path);
  };
  return { scratch, services, keptPaths, search, call, session, items, texts };
}
