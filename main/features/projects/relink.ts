import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Input } from '../../../contract/operations.ts';
import { baseName, pathUnder } from '../../../contract/paths.ts';
import { isDirectory } from '../../system/repository.ts';
import type { Services } from '../services.ts';
import { hasFolder, mainWorktreeFor, placeOfDirectory } from './places.ts';

export async function relink(
  services: Services,
  { session, to, wholeProject }: Input<'projects.relink'>,
): Promise<boolean> {
  const { sessions, desktop } = services;
  const directory = sessions.get(session).cwd ?? '';
  const { worktree } = placeOfDirectory(services, directory);
  // If the worktree is still there, only a folder inside it has moved.
  const from = wholeProject && !isDirectory(worktree) ? worktree : directory;
  const chosen =
    to === 'chosen'
      ? await desktop.chooseFolder(`Where is ${baseName(from) || 'the project'} now?`)
      : mainWorktreeFor(services, directory);
  if (chosen === null) return false;

  const target = realpathSync(chosen);
  const followers = (wholeProject && from !== '' ? sessions.list() : []).filter(
    (other) => other.key !== session && pathUnder(from, other.cwd ?? '') !== null && !hasFolder(services, other),
  );
  for (const { key, cwd } of [sessions.get(session), ...followers])
    sessions.annotate([key], () => ({ directory: join(target, pathUnder(from, cwd ?? '') ?? '') }));
  return true;
}
