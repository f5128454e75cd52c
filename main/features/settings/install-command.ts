import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { RepriseError } from '../../../contract/errors.ts';
import type { SettingsView } from '../../../contract/operations/settings.ts';
import { isPackaged, ownCommand, userHome } from '../../system/locations.ts';
import { formatCommand } from '../../system/shell-words.ts';
import { writeAtomically } from '../../system/write-file.ts';

const MARK = 'Installed by Reprise';
const IS_WINDOWS = process.platform === 'win32';

/** The folder that Claude Code installs its own command in, which is therefore on PATH. */
const commandPath = (env: NodeJS.ProcessEnv): string =>
  join(userHome(env), '.local', 'bin', IS_WINDOWS ? 'reprise.cmd' : 'reprise');
const isOurs = (path: string): boolean => existsSync(path) && readFileSync(path, 'utf8').includes(MARK);

/** Null in a checkout and after `npm install`, where npm provides the command. */
export function describeCommand(env: NodeJS.ProcessEnv): SettingsView['command'] {
  return isPackaged(env) ? { path: commandPath(env), installed: isOurs(commandPath(env)) } : null;
}

export async function setCommandInstalled(env: NodeJS.ProcessEnv, on: boolean): Promise<void> {
  const path = commandPath(env);
  if (existsSync(path) && !isOurs(path))
    throw new RepriseError('exists', `${path} is another program, so it was left as it is.`);
  if (!on) return rm(path, { force: true });
  const argv = ownCommand(env);
  const script = IS_WINDOWS
    ? `@rem ${MARK}\r\n@"${argv[0]}" %*\r\n`
    : `#!/bin/sh\n# ${MARK}\nexec ${formatCommand({ env: {}, argv })} "$@"\n`;
  await writeAtomically(path, script, { replace: true, mode: 0o755 });
}
