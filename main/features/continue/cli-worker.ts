import { spawn } from 'node:child_process';
import type { UUID } from 'node:crypto';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { type MessagePort, parentPort } from 'node:worker_threads';
import {
  type CanUseTool,
  type HookCallback,
  type HookEvent,
  type HookInput,
  type HookJSONOutput,
  type Options,
  type PermissionMode,
  query as startQuery,
  type SDKMessage,
  type SDKUserMessage,
  type SpawnOptions,
} from '@anthropic-ai/claude-agent-sdk';
import { createBirpc } from 'birpc';
import { messageOf } from '../../../contract/errors.ts';
import { channelOf } from '../../../contract/thread-channel.ts';

export type ToolRequest = Omit<Parameters<CanUseTool>[2], 'signal'> & { tool: string; input: Record<string, unknown> };

export interface CliEvents {
  onProcess(pid: number, isAlive: boolean): void;
  onStderr(text: string): void;
  onMessage(message: SDKMessage): void;
  onHook(event: HookInput): HookJSONOutput;
  onToolRequest(request: ToolRequest): ReturnType<CanUseTool>;
  onToolRequestWithdrawn(toolUseId: string): void;
  onExit(cause: string): void;
}

export interface CliOrder {
  options: Options;
  hookEvents: HookEvent[];
  asksUser: boolean;
  moreArguments: string[];
}

const EXIT_GRACE_MS = 2000;

function serveCli(port: MessagePort) {
  const input = new PassThrough({ objectMode: true });
  let query: ReturnType<typeof startQuery>;
  let endProcess: (() => Promise<void>) | undefined;
  let pumping = Promise.resolve();

  function spawnCli({ command, args, cwd, env }: SpawnOptions, moreArguments: string[]) {
    const child = spawn(command, [...args, ...moreArguments], { cwd, env, windowsHide: true });
    const track = (isAlive: boolean): void => void (child.pid && engine.onProcess.asEvent(child.pid, isAlive));
    track(true);
    const exited = once(child, 'exit')
      .catch(() => {})
      .finally(() => track(false));
    child.stderr.setEncoding('utf8').on('data', (text: string) => void engine.onStderr.asEvent(text));
    endProcess = async () => {
      child.kill();
      const impatience = setTimeout(() => child.kill('SIGKILL'), EXIT_GRACE_MS);
      await exited;
      clearTimeout(impatience);
    };
    return child;
  }

  async function pump(): Promise<void> {
    // The engine must hear that the CLI started before it hears that it failed.
    await new Promise(setImmediate);
    let cause = '';
    try {
      // Tool results can be large, and reach the reader through the transcript.
      for await (const message of query) if (message.type !== 'user') void engine.onMessage.asEvent(message);
    } catch (error) {
      cause = messageOf(error);
    }
    await engine.onExit.asEvent(cause);
  }

  const hook: HookCallback = (event) => engine.onHook(event);
  const canUseTool: CanUseTool = (tool, toolInput, { signal, ...request }) => {
    signal.addEventListener('abort', () => void engine.onToolRequestWithdrawn.asEvent(request.toolUseID));
    return engine.onToolRequest({ ...request, tool, input: toolInput });
  };

  const controls = {
    start({ options, hookEvents, asksUser, moreArguments }: CliOrder) {
      query = startQuery({
        prompt: input,
        options: {
          ...options,
          hooks: Object.fromEntries(hookEvents.map((event) => [event, [{ hooks: [hook] }]])),
          canUseTool: asksUser ? canUseTool : undefined,
          spawnClaudeCodeProcess: (spawning) => spawnCli(spawning, moreArguments),
        },
      });
      pumping = pump();
    },
    send(content: SDKUserMessage['message']['content'], uuid?: UUID) {
      const message = { role: 'user', content } as const;
      input.write({ type: 'user', uuid, parent_tool_use_id: null, message } satisfies SDKUserMessage);
    },
    setPermissionMode: (mode: PermissionMode) => query.setPermissionMode(mode),
    setModel: (model: string) => query.setModel(model),
    interrupt: () => query.interrupt(),
    supportedCommands: () => query.supportedCommands(),
    supportedModels: () => query.supportedModels(),
    async stop() {
      query.close();
      await endProcess?.();
      await pumping;
    },
  };
  const engine = createBirpc<CliEvents>(controls, { ...channelOf(port), timeout: -1 });
  return controls;
}

export type CliControls = ReturnType<typeof serveCli>;

parentPort?.on('message', serveCli);
