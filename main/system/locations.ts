import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export function userHome(env: NodeJS.ProcessEnv): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

/** The folder of the library and the settings. */
export function libraryHome(env: NodeJS.ProcessEnv): string {
  if (env.REPRISE_HOME) return resolve(env.REPRISE_HOME);
  if (process.platform === 'darwin') return join(userHome(env), 'Library', 'Application Support', 'Reprise');
  if (process.platform === 'win32') return join(env.LOCALAPPDATA || join(userHome(env), 'AppData', 'Local'), 'Reprise');
  return join(env.XDG_DATA_HOME || join(userHome(env), '.local', 'share'), 'reprise');
}

/** The store that the CLI uses when `CLAUDE_CONFIG_DIR` is not set. */
export function standardStore(env: NodeJS.ProcessEnv): string {
  return join(userHome(env), '.claude');
}

export function defaultStore(env: NodeJS.ProcessEnv): string {
  return env.CLAUDE_CONFIG_DIR ? resolve(env.CLAUDE_CONFIG_DIR) : standardStore(env);
}

/** False in a checkout and after `npm install`, where the command line is a script. */
export function isPackaged(env: NodeJS.ProcessEnv): boolean {
  return !ownCommand(env).at(-1)?.endsWith('.cjs');
}

/** How to start this Reprise's command line: the packaged program, or a Node and a script. */
export function ownCommand(env: NodeJS.ProcessEnv): string[] {
  return JSON.parse(env.REPRISE_SELF ?? '["reprise"]');
}
