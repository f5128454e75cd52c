import { createBirpc } from 'birpc';
import type { MessagePortMain } from 'electron';
import type { EngineEnd, WindowEnd } from '../../contract/port.ts';
import { startEngine } from './engine.ts';

const windows = new Set<WindowEnd>();
const engine = startEngine(process.env, (event) => {
  for (const window of windows) window.event(event);
});

function connect(port: MessagePortMain): void {
  const window = createBirpc<WindowEnd, EngineEnd>(
    { call: (name, input) => engine.call(name, input) },
    {
      post: (message) => port.postMessage(message),
      on: (receive) => port.on('message', ({ data }) => receive(data)),
      eventNames: ['event'],
    },
  );
  windows.add(window);
  port.on('close', () => windows.delete(window));
  port.start();
}

async function shutDown(): Promise<void> {
  await engine.close();
  process.exit(0);
}

process.parentPort.on('message', ({ data, ports: [port] }) => {
  if (data.type === 'connect' && port) connect(port);
  if (data.type === 'shutdown') void shutDown();
});
