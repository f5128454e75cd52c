import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { userHome } from '../system/locations.ts';
import { writeAtomically } from '../system/write-file.ts';

const BACKGROUND = '--background';
const IS_LINUX = process.platform === 'linux';

const autostartFile = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(userHome(process.env), '.config'), 'autostart', 'reprise.desktop');
const launchArgs = (): string[] => [...(app.isPackaged ? [] : [app.getAppPath()]), BACKGROUND];

export function wasStartedAtLogin(): boolean {
  return (
    process.argv.includes(BACKGROUND) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
  );
}

export function startsAtLogin(): boolean {
  return IS_LINUX ? existsSync(autostartFile()) : app.getLoginItemSettings({ args: launchArgs() }).openAtLogin;
}

export async function setStartsAtLogin(on: boolean): Promise<void> {
  if (!IS_LINUX) return app.setLoginItemSettings({ openAtLogin: on, args: launchArgs() });
  if (!on) return rm(autostartFile(), { force: true });
  // A desktop entry escapes once for its quotes and once more as a string.
  const quote = (word: string): string =>
    `"${word
      .replaceAll(/["`$\\]/g, '\\$&')
      .replaceAll('\\', '\\\\')
      .replaceAll('%', '%%')}"`;
  const command = [process.env.APPIMAGE ?? process.execPath, ...launchArgs()].map(quote).join(' ');
  await writeAtomically(autostartFile(), `[Desktop Entry]\nType=Application\nName=Reprise\nExec=${command}\n`, {
    replace: true,
  });
}
