import { createBirpc } from 'birpc';
import type { MessagePortMain } from 'electron';
import type { DesktopEnd, EngineControl } from '../../contract/desktop.ts';
import type { EngineEvent } from '../../contract/events.ts';
import type { EngineEnd, WindowEnd } from '../../contract/port.ts';
import { writeSample } from '../features/sample/write-sample.ts';
import { startEngine } from './engine.ts';

const env = process.argv.includes('--sample') ? writeSample(process.env) : process.env;
const windows = new Set<WindowEnd>();

function broadcast(event: EngineEvent): void {
  for (const window of windows) window.event(event);
}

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
  // The page asks for these first, and is still loading.
  void engine.call('sessions.recent', {});
}

const desktop = createBirpc<DesktopEnd, EngineControl>(
  {
    runCommand: (command) => broadcast({ type: 'desktop.command', command }),
    openSession: (session) => broadcast({ type: 'desktop.open', session }),
    importDropped: (path) => engine.importDropped(path),
    shutDown: () => void engine.close().finally(() => process.exit(0)),
  },
  {
    post: (message) => process.parentPort.postMessage(message),
    on: (receive) =>
      process.parentPort.on('message', ({ data, ports: [port] }) => (port ? connect(port) : receive(data))),
    timeout: -1,
  },
);
const engine = startEngine(env, desktop, broadcast);
