import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme } from 'electron';
import icon from '../../build/icon-128.png?asset';
import { pageUrl } from './app-protocol.ts';
import { guardPage } from './guards.ts';

const RELOAD_MS = 100;
const DEFAULT_SIZE = { width: 1440, height: 900, maximized: false };

export function openWindow(preload: string, show: boolean): BrowserWindow {
  const sizeFile = join(app.getPath('userData'), 'window.json');
  const { width, height, maximized } = readSize(sizeFile);
  const window = new BrowserWindow({
    width,
    height,
    minWidth: 900,
    minHeight: 600,
    show,
    icon: process.platform === 'linux' ? icon : undefined,
    title: 'Reprise',
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1b1e' : '#ffffff',
    webPreferences: { preload, sandbox: true, contextIsolation: true, spellcheck: false },
  });
  if (maximized && show) window.maximize();
  guardPage(window.webContents);
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // Reloading inside this event crashes Electron.
    if (reason !== 'clean-exit' && reason !== 'launch-failed')
      setTimeout(() => window.isDestroyed() || window.webContents.reload(), RELOAD_MS);
  });
  window.on('close', () => {
    try {
      writeFileSync(sizeFile, JSON.stringify({ ...window.getNormalBounds(), maximized: window.isMaximized() }));
    } catch {
      // A full disk must not keep the window from closing.
    }
  });
  void window.loadURL(pageUrl());
  return window;
}

function readSize(path: string): typeof DEFAULT_SIZE {
  try {
    return { ...DEFAULT_SIZE, ...JSON.parse(readFileSync(path, 'utf8')) };
  } catch {
    return DEFAULT_SIZE;
  }
}
