import { RepriseError } from '../../../contract/errors.ts';
import type { FeatureHandlers } from '../../../contract/operations.ts';
import { type LaunchOptions, type LaunchPathKind, permissionMode } from '../../../contract/views/continue.ts';
import { readAnnotations, readDraft, saveDraft } from '../../library/annotations.ts';
import { readSetting } from '../../library/settings.ts';
import { formatCommand } from '../../system/shell-words.ts';
import { openTerminal } from '../../system/terminals.ts';
import { mainWorktreeFor } from '../projects/places.ts';
import type { Services } from '../services.ts';
import { findBlocker } from './blockers.ts';
import { findCautions } from './cautions.ts';
import { environmentFor } from './cli-environment.ts';
import { completeCommand, completeFile, listModels } from './completions.ts';
import { reportContext } from './context-report.ts';
import { holdPrompt, releasePrompts, returnAbandonedPrompts } from './held-prompts.ts';
import { clearSession, startSession } from './new-session.ts';
import { refuseIfBlocked } from './prepare-launch.ts';
import { createRun, type Run } from './run.ts';
import { terminalCommand } from './terminal-command.ts';
import { trustFolder } from './trust.ts';

const PATH_PROMPTS: Record<LaunchPathKind, [dialog: 'chooseFolder' | 'chooseFile', title: string]> = {
  directories: ['chooseFolder', 'Add a directory'],
  pluginDirectories: ['chooseFolder', 'Add a plugin directory'],
  mcpConfigs: ['chooseFile', 'Add an MCP config'],
  settingsFiles: ['chooseFile', 'Choose a settings file'],
};

export function continueHandlers(services: Services): FeatureHandlers<'continue'> {
  const { library, sessions, desktop } = services;
  const runs = new Map<number, Run>();
  const busy = new Set<number>();
  let isClosing = false;
  services.onClose(() => {
    isClosing = true;
    return Promise.allSettled(runs.values().map((run) => run.close()));
  });
  // A command can forget a session while it works here.
  services.onEvent((event) => {
    for (const key of event.type === 'sessions.changed' ? event.removed : []) void runs.get(key)?.close();
  });

  function runOf(key: number): Run {
    const run =
      runs.get(key) ??
      createRun(services, key, (live) => {
        const before = busy.size;
        busy[live.phase === 'idle' || live.phase === 'closed' ? 'delete' : 'add'](key);
        if (busy.size !== before) void desktop.setActiveTurns(busy.size);
        services.emit({ type: 'continue.state', live });
      });
    runs.set(key, run);
    return run;
  }

  function changeLaunch(key: number, change: (launch: LaunchOptions) => LaunchOptions): void {
    sessions.annotate([key], ({ launch = {} }) => ({ launch: { ...launch, ...change(launch) } }));
  }

  return {
    async 'continue.check'({ session: key }) {
      await services.conversations.load(key);
      const blocker = await findBlocker(services, key);
      const session = sessions.get(key);
      const { launch = {}, foreign } = readAnnotations(library, key);
      return {
        blocker,
        launch,
        cautions: findCautions(services, session),
        // Bypass is no mode of ours, so it falls back to asking.
        mode: (foreign ? undefined : permissionMode.safeParse(session.permissionMode).data) ?? 'default',
        mainWorktree:
          blocker?.code === 'no-directory' && session.cwd !== null ? mainWorktreeFor(services, session.cwd) : null,
      };
    },
    'continue.trust': ({ session }) => trustFolder(services, sessions.get(session).cwd ?? ''),
    async 'continue.send'({ session, ...turn }) {
      if (turn.prompt.text.trim() === '' && turn.prompt.images.length === 0)
        throw new RepriseError('bad-input', 'There is nothing to send.');
      // Closing ends every turn, and a fork that waited for one to end would start now.
      if (isClosing) throw new RepriseError('failed', 'Reprise is quitting.');
      const id = holdPrompt(library, sessions.get(session).key, turn.prompt);
      await refuseIfBlocked(services, session).catch((error) => {
        releasePrompts(library, session, [id]);
        throw error;
      });
      // Otherwise it is back in the draft at the next start.
      if (!isClosing) runOf(session).send({ ...turn, id });
    },
    'continue.interrupt': async ({ session }) => runs.get(session)?.interrupt(),
    'continue.unqueue': ({ session, id }) => runs.get(session)?.unqueue(id),
    'continue.setMode': async ({ session, mode }) => runs.get(session)?.setMode(mode),
    'continue.answer': ({ session, ...answer }) => runs.get(session)?.answer(answer),
    'continue.states': () => [...runs.values()].map((run) => run.state()),
    'continue.recoverPrompts': () => returnAbandonedPrompts(services),
    'continue.draft': ({ session }) => readDraft(library, session),
    'continue.saveDraft': ({ session, draft }) => saveDraft(library, session, draft),
    'continue.complete'({ session, kind, text }) {
      const connection = runs.get(session)?.connection() ?? null;
      if (kind === 'file') return completeFile(services, session, text);
      return kind === 'model' ? listModels(connection) : completeCommand(services, session, text, connection);
    },
    'continue.start': ({ beside }) => startSession(services, beside),
    'continue.clear': ({ session, name }) => clearSession(services, session, name),
    'continue.setLimits': ({ session, fallbackModel, maxTurns, maxBudgetUsd }) =>
      changeLaunch(session, () => ({ fallbackModel, maxTurns, maxBudgetUsd })),
    async 'continue.addLaunchPath'({ session, kind }) {
      const [dialog, title] = PATH_PROMPTS[kind];
      const path = await desktop[dialog](title);
      // The CLI takes one settings file.
      if (path !== null)
        changeLaunch(session, (launch) => ({
          [kind]: [...new Set([...(kind === 'settingsFiles' ? [] : (launch[kind] ?? [])), path])],
        }));
    },
    'continue.removeLaunchPath': ({ session, kind, index }) =>
      changeLaunch(session, (launch) => ({ [kind]: launch[kind]?.toSpliced(index, 1) })),
    async 'continue.openTerminal'({ session }) {
      const command = await terminalCommand(services, session);
      await openTerminal(
        readSetting(library, 'terminal'),
        command,
        environmentFor(sessions.storePath(session), await services.shellEnv()),
      );
    },
    async 'continue.copyCommand'({ session }) {
      const text = formatCommand(await terminalCommand(services, session, { onlyToShow: true }));
      await desktop.copyText(text);
      return text;
    },
    async 'continue.context'({ session }) {
      return reportContext(await services.conversations.load(session), sessions.get(session).contextTokens);
    },
  };
}
