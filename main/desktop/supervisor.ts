import { once } from 'node:events';
import { createBirpc } from 'birpc';
import { MessageChannelMain, utilityProcess, type WebContents } from 'electron';
import type { DesktopEnd, EngineControl } from '../../contract/desktop.ts';
import { libraryHome } from '../system/locations.ts';
import { writeLog } from '../system/log.ts';

export interface Supervisor {
  engine(): EngineControl;
  /** Gives the page a port to the engine, and a new one whenever the engine restarts. */
  connect(page: WebContents): void;
  restartWith(args: string[]): Promise<void>;
  stop(): Promise<void>;
}

/** With more room for new objects, V8 pauses for over 50 ms to move those of a long session. */
const SHORT_PAUSES = '--js-flags=--max-semi-space-size=8';
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 10_000;
const SHUTDOWN_GRACE_MS = 5000;

export function superviseEngine(entry: string, desktop: Omit<DesktopEnd, 'trackChild'>): Supervisor {
  let args: string[] = [];
  let page: WebContents | null = null;
  let retryMs = FIRST_RETRY_MS;
  let retry: NodeJS.Timeout | undefined;
  let current = start();

  function start() {
    const startedAt = Date.now();
    const child = utilityProcess.fork(entry, args, { serviceName: 'Reprise engine', execArgv: [SHORT_PAUSES] });
    const children = new Set<number>();
    const trackChild = async (pid: number, isAlive: boolean): Promise<void> =>
      void children[isAlive ? 'add' : 'delete'](pid);
    const control = createBirpc<EngineControl, DesktopEnd>(
      { ...desktop, trackChild },
      {
        post: (message) => child.postMessage(message),
        on: (receive) => child.on('message', receive),
        eventNames: ['runCommand', 'openSession', 'importDropped', 'shutDown'],
      },
    );
    const run = { child, control, wanted: true, exited: once(child, 'exit').catch(() => {}) };
    child.on('exit', (code) => {
      for (const pid of children) endProcess(pid);
      void desktop.setActiveTurns(0);
      if (!run.wanted) return;
      writeLog(libraryHome(process.env), `the engine exited with ${code}`);
      // An engine that keeps dying at once is retried ever more slowly.
      retryMs = Date.now() - startedAt > LONGEST_RETRY_MS ? FIRST_RETRY_MS : Math.min(2 * retryMs, LONGEST_RETRY_MS);
      retry = setTimeout(restart, retryMs);
    });
    return run;
  }

  function restart(): void {
    current = start();
    if (page && !page.isDestroyed()) connect(page);
  }

  function connect(target: WebContents): void {
    page = target;
    const { port1, port2 } = new MessageChannelMain();
    current.child.postMessage({}, [port1]);
    target.postMessage('engine-port', null, [port2]);
  }

  async function stop(): Promise<void> {
    const { child, control, exited } = current;
    current.wanted = false;
    clearTimeout(retry);
    void control.shutDown();
    const impatience = setTimeout(() => child.kill(), SHUTDOWN_GRACE_MS);
    await exited;
    clearTimeout(impatience);
  }

  return {
    engine: () => current.control,
    connect,
    stop,
    async restartWith(next) {
      await stop();
      args = next;
      current = start();
    },
  };
}

function endProcess(pid: number): void {
  try {
    if (pid > 0) process.kill(pid);
  } catch {
    // It has already exited.
  }
}
