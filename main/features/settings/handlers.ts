import { join } from 'node:path';
import { RepriseError } from '../../../contract/errors.ts';
import type { FeatureHandlers } from '../../../contract/operations.ts';
import { pagesOfBlockSizes } from '../../library/files.ts';
import { readSetting, writeSetting } from '../../library/settings.ts';
import { addStore, listStores } from '../../library/stores.ts';
import { listExcluded, setExcluded } from '../../library/tombstones.ts';
import { createJob } from '../../system/job.ts';
import { defaultStore } from '../../system/locations.ts';
import { isProgram } from '../../system/programs.ts';
import { isDirectory } from '../../system/repository.ts';
import { installedTerminals } from '../../system/terminals.ts';
import { findClaude } from '../continue/find-claude.ts';
import { registerStore } from '../import/register-store.ts';
import type { Services } from '../services.ts';
import { isHookInstalled, setHookInstalled } from '../staleness/install-hook.ts';
import { diagnose } from './diagnose.ts';
import { describeCommand, setCommandInstalled } from './install-command.ts';

export function settingsHandlers(services: Services): FeatureHandlers<'settings'> {
  const { library, desktop, importer } = services;
  const pathOf = (id: number): string => {
    const store = listStores(library).find((each) => each.id === id && each.watched);
    if (store === undefined) throw new RepriseError('not-found', 'That store is not being watched.');
    return store.path;
  };
  return {
    async 'settings.read'() {
      const env = await services.shellEnv();
      const defaults = [env, services.env].map((each) => registerStore(library, defaultStore(each)));
      const terminals = installedTerminals(env);
      return {
        stores: listStores(library)
          .filter(({ watched }) => watched)
          .map(({ id, path }) => ({
            id,
            path,
            isDefault: defaults.includes(id),
            hookInstalled: isHookInstalled(path),
          })),
        excluded: listExcluded(library),
        claude: { path: await findClaude(services), chosen: readSetting(library, 'claudePath') !== null },
        terminals,
        terminal: readSetting(library, 'terminal') ?? terminals[0] ?? null,
        offerSummary: readSetting(library, 'offerSummary'),
        startsAtLogin: await desktop.startsAtLogin(),
        command: describeCommand(services.env),
      };
    },
    'settings.storedBytes': async () => [...(await storedBytesBySession(services))],
    async 'settings.addStore'() {
      const folder = await desktop.chooseFolder('Choose a Claude Code config folder');
      if (folder === null) return;
      if (!isDirectory(join(folder, 'projects')))
        throw new RepriseError('bad-input', `${folder} has no “projects” folder, so it is not a Claude Code store.`);
      registerStore(library, folder);
      await importer.catchUp();
    },
    'settings.stopWatching': ({ store }) => addStore(library, pathOf(store), false),
    'settings.setHook': ({ store, on }) => setHookInstalled(pathOf(store), on, services.env),
    async 'settings.include'({ store, folder }) {
      setExcluded(library, store, folder, false);
      await importer.catchUp();
    },
    async 'settings.chooseProgram'({ program }) {
      const path = await desktop.chooseFile(program === 'claude' ? 'Choose the claude program' : 'Choose a terminal');
      if (path === null) return;
      if (!isProgram(path) && !path.endsWith('.app')) throw new RepriseError('bad-input', `${path} is not a program.`);
      writeSetting(library, program === 'claude' ? 'claudePath' : 'terminal', path);
    },
    'settings.resetClaude': () => writeSetting(library, 'claudePath', null),
    async 'settings.setTerminal'({ name }) {
      if (!installedTerminals(await services.shellEnv()).includes(name))
        throw new RepriseError('bad-input', `${name} is not an installed terminal.`);
      writeSetting(library, 'terminal', name);
    },
    async 'settings.setStartsAtLogin'({ on }) {
      await desktop.startsAtLogin(on);
    },
    'settings.setCommandInstalled': ({ on }) => setCommandInstalled(services.env, on),
    'settings.dismissIntroduction': () => writeSetting(library, 'introduced', true),
    'settings.diagnose': () => diagnose(services),
    'settings.setOfferSummary': ({ on }) => writeSetting(library, 'offerSummary', on),
  };
}

async function storedBytesBySession({ library }: Services): Promise<Map<number, number>> {
  const [totals, job] = [new Map<number, number>(), createJob()];
  for (const page of pagesOfBlockSizes(library)) {
    for (const { session, bytes } of page) totals.set(session, bytes + (totals.get(session) ?? 0));
    await job.advance();
  }
  return totals;
}
