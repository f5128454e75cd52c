import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Options, Query, SDKUserMessage } from '@anthropic-ai/claude-agent-sdk';
import type { PermissionMode } from '../../../contract/views/continue.ts';
import type { Services } from '../services.ts';
import { environmentFor } from './cli-environment.ts';
import type { Launch } from './prepare-launch.ts';

export interface Cli {
  query: Query;
  /** The end of what it has written to stderr since this was last asked. */
  complaints(): string;
  /** Resolves once the process is gone. */
  stop(): Promise<void>;
}

const STDERR_KEPT = 2000;
const EXIT_GRACE_MS = 2000;

/** The one place that starts the CLI through the Agent SDK. The permission mode is always given. */
export async function startCli(
  services: Services,
  launch: Launch,
  prompt: string | AsyncIterable<SDKUserMessage>,
  extra: Options & { permissionMode: PermissionMode },
): Promise<Cli> {
  const { query: startQuery } = await import('@anthropic-ai/claude-agent-sdk');
  const { session, options, resume } = launch;
  const { ownPids } = services.sessions;
  let stderr = '';
  let end: (() => Promise<void>) | undefined;
  const query = startQuery({
    prompt,
    options: {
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
      ...extra,
      spawnClaudeCodeProcess({ command, args, cwd, env }) {
        const mcpArgs = (options.mcpConfigs ?? []).flatMap((path) => ['--mcp-config', path]);
        const child = spawn(command, [...args, ...mcpArgs], { cwd, env, windowsHide: true });
        const { pid } = child;
        const track = (isAlive: boolean): void => {
          if (pid === undefined) return;
          ownPids[isAlive ? 'add' : 'delete'](pid);
          void services.desktop.trackChild(pid, isAlive);
        };
        track(true);
        const exited = once(child, 'exit')
          .catch(() => {})
          .finally(() => track(false));
        child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
        end = async () => {
          child.kill();
          const impatience = setTimeout(() => child.kill('SIGKILL'), EXIT_GRACE_MS);
          await exited;
          clearTimeout(impatience);
        };
        return child;
      },
    },
  });
  return {
    query,
    complaints() {
      const text = stderr;
      stderr = '';
      return text.trim();
    },
    async stop() {
      query.close();
      await end?.();
    },
  };
}
