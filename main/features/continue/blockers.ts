import type { Blocker } from '../../../contract/views/continue.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { readSetting } from '../../library/settings.ts';
import { isDirectory } from '../../system/repository.ts';
import { isSample } from '../sample/is-sample.ts';
import type { Services } from '../services.ts';
import { findClaude } from './find-claude.ts';
import { isTrusted } from './trust.ts';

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
