import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { projectRoot, windowFlags } from '../../build/runtime.js';
import { ELECTRON } from './programs.ts';
import type { Scratch } from './scratch.ts';

export interface RunningApp {
  app: ElectronApplication;
  page: Page;
}

/** The display is all that the app takes from the real environment. */
export function displayEnv(): Record<string, string> {
  const names = ['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'SystemRoot'];
  return Object.fromEntries(names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}

export async function launchApp(scratch: Scratch, appFolder = projectRoot): Promise<RunningApp> {
  const app = await _electron.launch({
    executablePath: ELECTRON,
    args: [appFolder, ...windowFlags(ELECTRON)],
    env: { ...scratch.env, ...displayEnv() },
    cwd: scratch.home,
    colorScheme: null,
  });
  return { app, page: await app.firstWindow() };
}
