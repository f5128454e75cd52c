import { pathToFileURL } from 'node:url';
import { BrowserWindow, session } from 'electron';

export async function printPdf(htmlPath: string): Promise<Uint8Array> {
  const url = pathToFileURL(htmlPath).href;
  const isolated = session.fromPartition('print');
  isolated.setSpellCheckerLanguages([]);
  isolated.webRequest.onBeforeRequest((request, answer) =>
    answer({ cancel: request.url !== url && !request.url.startsWith('data:') }),
  );
  const window = new BrowserWindow({
    show: false,
    webPreferences: { javascript: false, sandbox: true, spellcheck: false, session: isolated },
  });
  try {
    await window.loadURL(url);
    return await window.webContents.printToPDF({
      printBackground: true,
      pageSize: 'A4',
    });
  } finally {
    window.destroy();
  }
}
