import { createBirpc } from 'birpc';
import { RepriseError } from '../../contract/errors.ts';
import type { EngineEvent, EventOf } from '../../contract/events.ts';
import type { Call } from '../../contract/operations.ts';
import type { EngineEnd, WindowEnd } from '../../contract/port.ts';

const listeners = new Set<(event: EngineEvent) => void>();
const connectListeners = new Set<() => void>();
let connection = Promise.withResolvers<EngineEnd>();
let disconnect = (): void => {};

function connect(port: MessagePort): void {
  disconnect();
  const engine = createBirpc<EngineEnd, WindowEnd>(
    { event: (event) => listeners.forEach((listener) => listener(event)) },
    {
      post: (message) => port.postMessage(message),
      on: (receive) => port.addEventListener('message', ({ data }) => receive(data)),
      timeout: -1,
    },
  );
  const close = (): void => {
    if (disconnect !== close) return;
    disconnect = () => {};
    // Later calls wait for the next engine.
    connection = Promise.withResolvers();
    engine.$close(new RepriseError('engine-stopped', 'Reprise’s engine stopped and is restarting. Try again.'));
  };
  disconnect = close;
  port.addEventListener('close', close);
  port.start();
  connection.resolve({ call: (name, input) => engine.call(name, input) });
  for (const listener of connectListeners) listener();
}

window.addEventListener('message', ({ source, data, ports: [port] }) => {
  if (source === window && data === 'engine-port' && port) connect(port);
});
window.postMessage('awaiting-engine-port');

export const call: Call = async (name, input) => {
  const outcome = await (await connection.promise).call(name, input);
  if (!outcome.ok) throw new RepriseError(outcome.code, outcome.message);
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the engine's handlers are typed by the same table
  return outcome.value as never;
};

export function onEvent<Type extends EngineEvent['type']>(
  type: Type,
  listener: (event: EventOf<Type>) => void,
): () => void {
  const isWanted = (event: EngineEvent): event is EventOf<Type> => event.type === type;
  const filtered = (event: EngineEvent): void => {
    if (isWanted(event)) listener(event);
  };
  listeners.add(filtered);
  return () => listeners.delete(filtered);
}

/** Runs when the engine is first reached, and again after each restart. */
export function onConnect(listener: () => void): () => void {
  connectListeners.add(listener);
  return () => connectListeners.delete(listener);
}
