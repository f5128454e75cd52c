import { ipcRenderer, webUtils } from 'electron';

// The port is fetched while the page's script loads, and handed over once the page listens for it.
const pageListens = new Promise<void>((resolve) =>
  window.addEventListener(
    'message',
    ({ source, data }) => source === window && data === 'awaiting-engine-port' && resolve(),
  ),
);
ipcRenderer.on(
  'engine-port',
  ({ ports }) => void pageListens.then(() => window.postMessage('engine-port', '*', ports)),
);
ipcRenderer.send('engine-port');

// Handled here so that only a file the user really dropped is imported: the page can make up no path.
window.addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
window.addEventListener('drop', (event) => {
  for (const file of event.isTrusted ? (event.dataTransfer?.files ?? []) : []) {
    event.preventDefault();
    ipcRenderer.send('dropped', webUtils.getPathForFile(file));
  }
});
