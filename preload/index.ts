import { ipcRenderer } from 'electron';

ipcRenderer.on('engine-port', ({ ports }) => window.postMessage('engine-port', '*', ports));
// The page asks once it is listening.
window.addEventListener('message', ({ source, data }) => {
  if (source === window && data === 'request-engine-port') ipcRenderer.send('engine-port');
});
