import { join } from 'node:path';
import { claudeWorktreeOf } from '../../../contract/paths.ts';
import { cliTrusts } from '../../claude/trust.ts';
import { readSetting, writeSetting } from '../../library/settings.ts';
import { userHome } from '../../system/locations.ts';
import { placeOfDirectory } from '../projects/places.ts';
import type { Services } from '../services.ts';
import { storeVariables } from './cli-environment.ts';

export function isTrusted(services: Services, key: number, directory: string, env: NodeJS.ProcessEnv): boolean {
  const { worktree, repository } = placeOfDirectory(services, directory);
  // A folder's `.git` file can claim any repository, so only the worktrees that the CLI makes inside one share its trust.
  const folders = [directory, worktree, ...(claudeWorktreeOf(worktree)?.repository === repository ? [repository] : [])];
  const config = join(
    storeVariables(services.sessions.storePath(key), env).CLAUDE_CONFIG_DIR ?? userHome(env),
    '.claude.json',
  );
  return (
    readSetting(services.library, 'trustedFolders').some((folder) => folders.includes(folder)) ||
    cliTrusts(config, folders)
  );
}

export function trustFolder({ library }: Services, folder: string): void {
  writeSetting(library, 'trustedFolders', [...new Set([...readSetting(library, 'trustedFolders'), folder])]);
}
