import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { FeatureHandlers } from '../../../contract/operations.ts';
import { baseName, pathUnder } from '../../../contract/paths.ts';
import type { Services } from '../services.ts';
import { listPlaces, mainWorktreeFor, placeOfDirectory } from './places.ts';

export function projectHandlers(services: Services): FeatureHandlers<'projects'> {
  const { sessions, desktop } = services;
  return {
    'projects.places': () => listPlaces(services),
    async 'projects.relink'({ session, to, wholeProject }) {
      const directory = sessions.get(session).cwd ?? '';
      const from = wholeProject ? placeOfDirectory(services, directory).worktree : directory;
      const target =
        to === 'chosen'
          ? await desktop.chooseFolder(`Where is ${baseName(from) || 'the project'} now?`)
          : mainWorktreeFor(services, directory);
      if (target === null) return false;
      for (const { key, cwd } of wholeProject ? sessions.list() : [sessions.get(session)]) {
        const rest = key === session && cwd === null ? '' : cwd && pathUnder(from, cwd);
        if (rest !== null) sessions.annotate([key], () => ({ directory: join(realpathSync(target), rest) }));
      }
      return true;
    },
  };
}
