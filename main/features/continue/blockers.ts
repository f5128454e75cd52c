import { join } from 'node:path';
import type { Blocker } from '../../../contract/views/continue.ts';
import { cliTrusts } from '../../claude/trust.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { readSetting, writeSetting } from '../../library/settings.ts';
import { userHome } from '../../system/locations.ts';
import { isDirectory } from '../../system/repository.ts';
import { placeOfDirectory } from '../projects/places.ts';
import { isSample } from '../sample/is-sample.ts';
import type { Services } from '../services.ts';
import { findClaude, storeVariables } from './find-claude.ts';

/** The first thing that stands in the way of starting the CLI on a session, less those in `except`. */
export async function findBlocker(
  services: Services,
  key: number,
  except: Blocker['code'][] = [],
): Promise<Blocker | null> {
  const env = await services.shellEnv();
  const claude = await findClaude(services);
  services.sessions.refreshRunning();
  const { running, cwd } = services.sessions.get(key);
  const { foreign, directory } = readAnnotations(services.library, key);
  const chosen = readSetting(services.library, 'claudePath');
  const checks: [Blocker['code'], () => string | false][] = [
    ['sample', () => isSample(env) && 'This is the sample library, so nothing can be sent.'],
    [
      'running-elsewhere',
      () =>
        running !== null &&
        `This session is ${running.background ? 'running in the background' : 'open in a terminal'}. A second writer would split it in two.`,
    ],
    [
      'no-directory',
      () =>
        foreign && directory === undefined
          ? 'This session came from another machine. Choose where its project is here.'
          : (cwd === null || !isDirectory(cwd)) && `The session’s folder is gone: ${cwd ?? 'none was recorded'}`,
    ],
    [
      'no-cli',
      () =>
        claude === null &&
        (chosen === null
          ? 'Claude Code was not found. Install it, or choose its program in Settings.'
          : `${chosen} is not a program. Choose Claude Code again in Settings.`),
    ],
    [
      'untrusted',
      () =>
        !isTrusted(services, key, cwd ?? '', env) &&
        `You have not trusted ${cwd} in Claude Code. Continuing runs that folder’s hooks and MCP servers without asking.`,
    ],
  ];
  for (const [code, check] of checks) {
    const message = !except.includes(code) && check();
    if (message) return { code, message };
  }
  return null;
}

function isTrusted(services: Services, key: number, directory: string, env: NodeJS.ProcessEnv): boolean {
  const { worktree, repository } = placeOfDirectory(services, directory);
  // A folder's `.git` file can claim any repository, so only the worktrees that the CLI makes inside one share its trust.
  const folders = [
    directory,
    worktree,
    ...(worktree.startsWith(join(repository, '.claude', 'worktrees')) ? [repository] : []),
  ];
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
