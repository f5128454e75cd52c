import { existsSync } from 'node:fs';
import type { FeatureHandlers } from '../../../contract/operations.ts';
import type { ImportStatus } from '../../../contract/views/import.ts';
import { keptBytes } from '../../library/files.ts';
import { readUsageTables } from '../../library/pieces.ts';
import { readSetting } from '../../library/settings.ts';
import { listStores } from '../../library/stores.ts';
import { userHome } from '../../system/locations.ts';
import { isSample } from '../sample/is-sample.ts';
import type { Services } from '../services.ts';
import { totalUsage } from './usage.ts';

export function importHandlers(services: Services): FeatureHandlers<'import'> {
  const { library, importer, sessions } = services;
  let status: ImportStatus = { phase: 'starting', doneBytes: 0, totalBytes: 0, problems: [] };
  services.onEvent((event) => {
    if (event.type === 'import.status') status = event.status;
  });
  return {
    'import.overview': () => ({
      status,
      stores: listStores(library)
        .filter((store) => store.watched)
        .map(({ id, path }) => ({ id, path, exists: existsSync(path) })),
      libraryPath: library.folder,
      userHome: userHome(services.env),
      isFirstRun: !readSetting(library, 'introduced') && !isSample(services.env),
      isSample: isSample(services.env),
      keptBytes: keptBytes(library),
    }),
    async 'import.catchUp'() {
      await importer.catchUp();
      sessions.refreshRunning();
    },
    'import.showSample': ({ on }) => void services.desktop.showSample(on),
    async 'import.chooseFile'() {
      const path = await services.desktop.chooseFile('Import a bundle or a transcript');
      return path === null ? [] : (await import('./import-file.ts')).importFile(services, path);
    },
    'import.totals': ({ withUsage }) => ({
      sessions: sessions.list().filter((session) => session.started).length,
      bytes: keptBytes(library),
      usage: withUsage ? totalUsage(readUsageTables(library)) : null,
    }),
  };
}
