import type { UUID } from 'node:crypto';
import { join } from 'node:path';
import type {
  SDKAssistantMessage,
  SDKMessage,
  SDKPartialAssistantMessage,
  SDKUserMessage,
} from '@anthropic-ai/claude-agent-sdk';
import {
  type Draft,
  type LiveState,
  type PermissionMode,
  permissionMode,
  type Problem,
} from '../../../contract/views/continue.ts';
import { projectFolderName } from '../../claude/store-layout.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { describeWorktree, guardOriginal } from '../forks/worktree-guard.ts';
import type { Services } from '../services.ts';
import { writePendingName } from '../sessions/rename.ts';
import { wrapNotice } from '../staleness/notice.ts';
import type { Launch } from './prepare-launch.ts';
import { faultOf } from './problems.ts';
import { type Cli, startCli, type ToolAsker } from './start-cli.ts';

interface TurnSettings {
  mode: PermissionMode;
  model?: string;
}

export interface Listener {
  asker: ToolAsker;
  onStream(event: SDKPartialAssistantMessage['event']): void;
  onReply(message: SDKAssistantMessage): void;
  onStatus(change: Partial<Pick<LiveState, 'phase' | 'mode' | 'backgroundTasks'>>): void;
  onNotice(text: string): void;
  onTurnEnd(fault: Problem | null): void;
  onExit(cause: string): void;
}

/** One CLI process on one session. */
export interface Connection {
  controls: Cli['controls'];
  send(uuid: UUID, turn: TurnSettings & { prompt: Draft }, notice: string | null): Promise<void>;
  setMode(mode: PermissionMode): Promise<void>;
  /** False once another process has added to the conversation, or the launch options have changed. */
  isCurrent(): Promise<boolean>;
  hasSchedules(): boolean;
  importTranscript(): Promise<void>;
  stop(): Promise<void>;
}

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'] as const;

export async function connect(
  services: Services,
  launch: Launch,
  first: TurnSettings,
  listener: Listener,
): Promise<Connection> {
  const { sessions, importer, conversations } = services;
  const { key, id } = launch.session;
  let { mode, model } = first;
  let schedules = 0;
  let apiError: SDKAssistantMessage['error'];
  let seen = '';
  let whereToWork = launch.worktree && describeWorktree(launch.worktree);

  const cli = await startCli(services, launch, {
    options: { permissionMode: mode, model, includePartialMessages: true },
    asker: listener.asker,
    hookEvents: launch.worktree ? ['Stop', 'PreToolUse'] : ['Stop'],
    onHook(event) {
      if (event.hook_event_name === 'Stop') schedules = event.session_crons?.length ?? 0;
      return launch.worktree ? guardOriginal(launch.worktree, event) : {};
    },
    onMessage: handle,
    onExit: (cause) => listener.onExit(cli.complaints() || cause),
  });

  async function importTranscript(): Promise<void> {
    const folder = launch.variables.CLAUDE_CODE_PROJECT_DIR_NAME ?? projectFolderName(launch.directory);
    const paths = [
      join(launch.store, 'projects', folder, `${id}.jsonl`),
      ...(sessions.get(key).started ? [sessions.transcriptPath(key)] : []),
    ];
    // A failure shows in the import's own status.
    await importer.importPaths([...new Set(paths)]).catch(() => {});
    const { started, name } = sessions.get(key);
    if (!started || launch.resume !== null) return;
    // The CLI was started with the name, unless that was given later. One that cannot be written stays pending.
    if (name === launch.session.name) sessions.annotate([key], () => ({ pendingName: undefined }));
    else await writePendingName(services, key).catch(() => {});
  }

  function fingerprint(): string {
    const lastPrompt = conversations
      .open(key)
      .entries.findLast(({ kind }) => kind === 'prompt' || kind === 'compaction');
    return JSON.stringify([
      lastPrompt?.id,
      sessions.get(key).cwd,
      sessions.get(key).inStore,
      readAnnotations(services.library, key).launch,
    ]);
  }

  function noteMode(reported: string | undefined): void {
    const known = permissionMode.safeParse(reported).data;
    if (known && known !== mode) listener.onStatus({ mode: (mode = known) });
  }

  function handle(message: SDKMessage): void {
    if (message.type === 'stream_event' && message.parent_tool_use_id === null) listener.onStream(message.event);
    else if (message.type === 'assistant' && message.parent_tool_use_id === null) {
      apiError = message.error;
      listener.onReply(message);
    } else if (message.type === 'result') {
      for (const warning of cli.complaints().split('\n').filter(Boolean)) listener.onNotice(warning);
      listener.onTurnEnd(faultOf(message, apiError));
    } else if (message.type === 'system') handleSystem(message);
  }

  function handleSystem(message: Extract<SDKMessage, { type: 'system' }>): void {
    if (message.subtype === 'init' || message.subtype === 'status') noteMode(message.permissionMode);
    // The CLI gives this warning only in a terminal.
    if (message.subtype === 'init' && launch.agent !== null && message.agents?.includes(launch.agent) === false) {
      listener.onNotice(
        `This session ran as the agent “${launch.agent}”, which no longer exists. It goes on with the default tools, without that agent’s restrictions.`,
      );
    }
    if (message.subtype === 'status' && message.status === 'compacting') listener.onStatus({ phase: 'compacting' });
    if (message.subtype === 'status' && message.compact_error)
      listener.onNotice(`Compacting failed: ${message.compact_error}`);
    if (message.subtype === 'background_tasks_changed')
      listener.onStatus({ backgroundTasks: message.tasks.filter(({ ambient }) => !ambient).length });
    if (message.subtype === 'informational' && message.level === 'warning') listener.onNotice(message.content);
    if (message.subtype === 'api_retry')
      listener.onNotice(
        `The API failed (${message.error.replaceAll('_', ' ')}). Claude Code is trying again; Esc stops it.`,
      );
  }

  async function setMode(wanted: PermissionMode): Promise<void> {
    if (wanted !== mode) await cli.controls.setPermissionMode(wanted);
    mode = wanted;
  }

  return {
    controls: cli.controls,
    setMode,
    stop: cli.stop,
    hasSchedules: () => schedules > 0,
    async importTranscript() {
      await importTranscript();
      seen = fingerprint();
    },
    async isCurrent() {
      await importTranscript();
      return fingerprint() === seen;
    },
    async send(uuid, turn, notice) {
      await setMode(turn.mode);
      if (turn.model !== undefined && turn.model !== model) await cli.controls.setModel((model = turn.model));
      const asides = isCommand(turn.prompt)
        ? []
        : [whereToWork, notice && wrapNotice(notice)].filter((text) => typeof text === 'string');
      if (asides.length > 0) whereToWork = undefined;
      await cli.controls.send(contentOf(turn.prompt, asides), uuid);
    },
  };
}

export function isCommand({ text }: Draft): boolean {
  return /^\/[\w:-]+(\s|$)/.test(text);
}

/** The prompt comes last, since the CLI looks there for commands and mentions. */
function contentOf({ text, images }: Draft, asides: string[]): SDKUserMessage['message']['content'] {
  if (asides.length === 0 && images.length === 0) return text;
  const pictures = images.map((url) => {
    const media_type = IMAGE_TYPES.find((type) => url.startsWith(`data:${type};`)) ?? 'image/png';
    return { type: 'image', source: { type: 'base64', media_type, data: url.slice(url.indexOf(',') + 1) } } as const;
  });
  return [...pictures, ...[...asides, text].flatMap((part) => (part ? [{ type: 'text', text: part } as const] : []))];
}
