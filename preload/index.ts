import { ipcRenderer, webUtils } from 'electron';

ipcRenderer.on('engine-port', ({ ports }) => window.postMessage('engine-port', '*', ports));
// The page asks once it is listening.
window.addEventListener('message', ({ source, data }) => {
  if (source === window && data === 'request-engine-port') ipcRenderer.send('engine-port');
});

// Handled here so that only a file the user really dropped is imported: the page can make up no path.
window.addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
window.addEventListener('drop', (event) => {
  for (const file of event.isTrusted ? (event.dataTransfer?.files ?? []) : []) {
    event.preventDefault();
    ipcRenderer.send('dropped', webUtils.getPathForFile(file));
  }
});
