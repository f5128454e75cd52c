import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, clipboard, ipcMain, Menu } from 'electron';
import { libraryHome } from '../system/locations.ts';
import { pageUrl, registerAppScheme, serveApp } from './app-protocol.ts';
import { choosePath, chooseSavePath, confirmQuit, notify } from './dialogs.ts';
import { guardSession } from './guards.ts';
import { setStartsAtLogin, startsAtLogin, wasStartedAtLogin } from './login-item.ts';
import { installMenu } from './menu.ts';
import { printPdf } from './print-pdf.ts';
import { superviseEngine } from './supervisor.ts';
import { openWindow } from './window.ts';

/** `mainFolder` holds the built main process; the preload and the renderer are beside it. */
export function startDesktop(mainFolder: string): void {
  const userData = join(libraryHome(process.env), 'window');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);
  if (!app.requestSingleInstanceLock()) return app.quit();
  // Spares building the default menu.
  Menu.setApplicationMenu(null);
  // Reprise makes no request, so Chromium's network service needs no process of its own.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');
  registerAppScheme();
  void app.whenReady().then(() => run(mainFolder));
}

function run(mainFolder: string): void {
  let activeTurns = 0;
  let state: 'running' | 'stopping' | 'stopped' = 'running';

  const supervisor = superviseEngine(join(mainFolder, 'engine.cjs'), {
    copyText: async (text) => await clipboard.writeText(text),
    chooseFolder: (title) => choosePath(window, title, 'openDirectory'),
    chooseFile: (title) => choosePath(window, title, 'openFile'),
    chooseSavePath: (name) => chooseSavePath(window, name),
    printPdf,
    async startsAtLogin(on) {
      if (on !== undefined) await setStartsAtLogin(on);
      return startsAtLogin();
    },
    setActiveTurns: async (count) => void (activeTurns = count),
    async notify(session, title, body) {
      notify(window, title, body, () => {
        bringForward();
        supervisor.engine().openSession(session);
      });
    },
    async showSample(on) {
      await supervisor.restartWith(on ? ['--sample'] : []);
      window.webContents.reload();
    },
  });
  guardSession();
  serveApp(join(mainFolder, '..', 'renderer'));
  const window = openWindow(join(mainFolder, '..', 'preload', 'index.cjs'), !wasStartedAtLogin());
  installMenu((command) => supervisor.engine().runCommand(command));

  function bringForward(): void {
    if (window.isMinimized()) window.restore();
    window.show();
    window.focus();
  }

  async function quit(): Promise<void> {
    state = 'stopping';
    if (activeTurns > 0 && !(await confirmQuit(window, activeTurns))) {
      state = 'running';
      return;
    }
    await supervisor.stop();
    state = 'stopped';
    app.quit();
  }

  function holdUntilStopped(event: Electron.Event): void {
    if (state === 'stopped') return;
    event.preventDefault();
    if (state === 'running') void quit();
  }

  const isOurPage = ({ senderFrame }: Electron.IpcMainEvent): boolean =>
    senderFrame === window.webContents.mainFrame && senderFrame.url === pageUrl();
  ipcMain.on('engine-port', (event) => {
    if (isOurPage(event)) supervisor.connect(event.sender);
  });
  ipcMain.on('dropped', (event, path: unknown) => {
    if (isOurPage(event) && typeof path === 'string') supervisor.engine().importDropped(path);
  });
  window.on('close', (event) => {
    if (state === 'stopped' || (process.platform !== 'darwin' && !startsAtLogin())) return holdUntilStopped(event);
    // The app stays open, and goes on importing.
    event.preventDefault();
    window.hide();
  });
  app.on('before-quit', holdUntilStopped).on('second-instance', bringForward).on('activate', bringForward);
}
