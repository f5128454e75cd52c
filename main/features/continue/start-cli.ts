import { MessageChannel, type Worker } from 'node:worker_threads';
import type { HookEvent, Options } from '@anthropic-ai/claude-agent-sdk';
import { type BirpcReturn, createBirpc } from 'birpc';
import { messageOf } from '../../../contract/errors.ts';
import { channelOf } from '../../../contract/thread-channel.ts';
import type { PermissionMode } from '../../../contract/views/continue.ts';
import type { Services } from '../services.ts';
import { environmentFor } from './cli-environment.ts';
import type { CliControls, CliEvents } from './cli-worker.ts';
import startWorker from './cli-worker.ts?nodeWorker';
import type { Launch } from './prepare-launch.ts';

export interface Cli {
  controls: Omit<BirpcReturn<CliControls>, 'start' | 'stop' | `$${string}`>;
  /** The end of what it has written to stderr since this was last asked. */
  complaints(): string;
  /** Resolves once the process is gone. */
  stop(): Promise<void>;
}

export type ToolAsker = Pick<CliEvents, 'onToolRequest' | 'onToolRequestWithdrawn'>;

interface CliUse extends Pick<CliEvents, 'onMessage' | 'onHook' | 'onExit'> {
  options: Options & { permissionMode: PermissionMode };
  hookEvents: HookEvent[];
  asker?: ToolAsker;
}

const STDERR_KEPT = 2000;

/** One for all sessions, since the Agent SDK takes long to load. Its errors are left unhandled, so the engine restarts. */
let sdkThread: Worker | undefined;

/** The one place that starts the CLI through the Agent SDK. The permission mode is always given. */
export async function startCli(services: Services, launch: Launch, use: CliUse): Promise<Cli> {
  const options = { ...(await optionsOf(services, launch)), ...use.options };
  let stderr = '';
  let stopping: Promise<void> | undefined;
  const events: Omit<CliEvents, keyof ToolAsker> = {
    ...use.asker,
    onHook: use.onHook,
    onExit: use.onExit,
    onStderr: (text) => void (stderr = (stderr + text).slice(-STDERR_KEPT)),
    onProcess(pid, isAlive) {
      services.sessions.ownPids[isAlive ? 'add' : 'delete'](pid);
      void services.desktop.trackChild(pid, isAlive);
    },
    onMessage(message) {
      try {
        use.onMessage(message);
      } catch (error) {
        use.onExit(messageOf(error));
      }
    },
  };
  const { port1: port, port2: farEnd } = new MessageChannel();
  sdkThread ??= startWorker({});
  sdkThread.unref();
  sdkThread.postMessage(farEnd, [farEnd]);
  const controls = createBirpc<CliControls, typeof events>(events, { ...channelOf(port), timeout: -1 });
  const hangUp = (): void => {
    controls.$close(new Error('Claude Code has stopped.'));
    port.close();
  };
  try {
    const moreArguments = (launch.options.mcpConfigs ?? []).flatMap((path) => ['--mcp-config', path]);
    await controls.start({ options, moreArguments, hookEvents: use.hookEvents, asksUser: use.asker !== undefined });
  } catch (error) {
    hangUp();
    throw error;
  }
  return {
    controls,
    complaints() {
      const text = stderr;
      stderr = '';
      return text.trim();
    },
    stop: () => (stopping ??= controls.stop().finally(hangUp)),
  };
}

async function optionsOf(services: Services, launch: Launch): Promise<Options> {
  const { session, options, resume } = launch;
  return {
    ...(resume === null
      ? { sessionId: session.id, extraArgs: session.name === null ? {} : { name: session.name } }
      : { resume }),
    cwd: launch.directory,
    env: { ...environmentFor(launch.store, await services.shellEnv()), ...launch.variables, REPRISE_DRIVING: '1' },
    pathToClaudeCodeExecutable: launch.claude,
    systemPrompt: { type: 'preset', preset: 'claude_code' },
    additionalDirectories: options.directories,
    plugins: options.pluginDirectories?.map((path) => ({ type: 'local', path })),
    settings: options.settingsFiles?.at(-1),
    fallbackModel: options.fallbackModel,
    maxTurns: options.maxTurns,
    maxBudgetUsd: options.maxBudgetUsd,
  };
}
