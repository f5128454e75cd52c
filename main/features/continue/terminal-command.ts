import { RepriseError } from '../../../contract/errors.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { findProgram } from '../../system/programs.ts';
import type { ShellCommand } from '../../system/shell-words.ts';
import { originalDenyRule } from '../forks/worktree-guard.ts';
import type { Services } from '../services.ts';
import { checkSession, whereaboutsOf } from '../staleness/check-session.ts';
import { isHookInstalled, writeHookPlugin } from '../staleness/install-hook.ts';
import { storeVariables } from './cli-environment.ts';
import { prepareLaunch } from './prepare-launch.ts';

/** The command that continues a session in a terminal. Reprise's own process lets go of the session first. */
export async function terminalCommand(
  services: Services,
  key: number,
  { onlyToShow = false } = {},
): Promise<ShellCommand> {
  const run = services.runs.get(key);
  if (run?.busy())
    throw new RepriseError('busy', 'Claude is still working in this session. Stop it, or wait for the turn to end.');
  await run?.close();
  services.sessions.refreshRunning();
  const isBackground = services.sessions.get(key).running?.background ?? false;
  // The CLI asks about trust itself in a terminal.
  const launch = await prepareLaunch(services, key, [
    'untrusted',
    ...(isBackground ? (['running-elsewhere'] as const) : []),
    ...(onlyToShow ? (['no-cli'] as const) : []),
  ]);
  const { session, options, resume, directory, store } = launch;
  const shell = await services.shellEnv();
  const env = { ...storeVariables(store, shell), ...launch.variables };
  const claude =
    onlyToShow && (launch.claude === findProgram('claude', shell) || launch.claude.includes('claude-agent-sdk'))
      ? 'claude'
      : launch.claude;
  if (isBackground) return { directory, env, argv: [claude, 'attach', session.id.slice(0, 8)] };

  const { notice } = await checkSession(services, key, { withoutGit: true });
  const hookPlugins =
    notice === null || isHookInstalled(store) ? [] : [await writeHookPlugin(services.home, services.env)];
  const { foreign } = readAnnotations(services.library, key);
  if (notice !== null && (foreign || whereaboutsOf(services, key).recorded !== directory))
    env.REPRISE_RELINKED = foreign ? 'confined' : 'yes';
  const flags = (name: string, values: (string | null | undefined)[] = []): string[] =>
    values.flatMap((value) => (value ? [name, value] : []));
  const argv = [
    claude,
    ...(resume === null ? ['--session-id', session.id, ...flags('--name', [session.name])] : ['--resume', resume]),
    // An imported session brings no permissions with it.
    ...flags('--permission-mode', foreign ? ['default'] : []),
    ...flags('--add-dir', options.directories),
    ...flags('--disallowedTools', [launch.worktree && originalDenyRule(launch.worktree)]),
    ...flags('--mcp-config', options.mcpConfigs),
    ...flags('--settings', options.settingsFiles?.slice(-1)),
    ...flags('--plugin-dir', [...(options.pluginDirectories ?? []), ...hookPlugins]),
    ...flags('--fallback-model', [options.fallbackModel]),
  ];
  return { directory, env, argv };
}
