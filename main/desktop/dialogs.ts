import { join } from 'node:path';
import { app, type BrowserWindow, dialog, Notification } from 'electron';

export async function choosePath(
  window: BrowserWindow,
  title: string,
  kind: 'openDirectory' | 'openFile',
): Promise<string | null> {
  const options = { title, message: title, defaultPath: app.getPath('home') };
  const { filePaths } = await dialog.showOpenDialog(window, { ...options, properties: [kind, 'showHiddenFiles'] });
  return filePaths[0] ?? null;
}

export async function chooseSavePath(window: BrowserWindow, name: string): Promise<string | null> {
  const { filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(app.getPath('downloads'), name),
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  return filePath || null;
}

export async function confirmQuit(window: BrowserWindow, activeTurns: number): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: `Claude is still working in ${activeTurns === 1 ? 'a session' : `${activeTurns} sessions`}.`,
    detail: 'Quitting stops it. What it has done so far is kept, and you can continue later.',
    buttons: ['Keep Working', 'Quit'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

export function notify(window: BrowserWindow, title: string, body: string, onClick: () => void): void {
  if (window.isFocused()) return;
  window.flashFrame(true);
  window.once('focus', () => window.flashFrame(false));
  if (Notification.isSupported()) new Notification({ title, body }).on('click', onClick).show();
}
