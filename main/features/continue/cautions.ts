import type { Caution } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { transcriptFiles } from '../../library/files.ts';
import { readSetting } from '../../library/settings.ts';
import { taggedText } from '../../transcript/content.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import { asObject, asString } from '../../transcript/json.ts';
import { summariseCall, toolExchange } from '../../transcript/tools.ts';
import { startsTurn } from '../../transcript/tree.ts';
import type { Services } from '../services.ts';
import { textOf } from '../staleness/recap.ts';

const HOUR_MS = 3_600_000;
const LARGE_CONTEXT = 100_000;
const BACKGROUND_TOOLS = new Set(['Bash', 'Agent', 'Task', 'Monitor']);

/** What the user should know before continuing. */
export function findCautions(services: Services, session: Session): Caution[] {
  const conversation = services.conversations.open(session.key);
  // While a process has it, a call without a result is only still running.
  const isAtRest = session.running === null && !services.runs.has(session.key);
  const atRest = isAtRest
    ? [cutOffCall(conversation), unfinishedWork(conversation), idleAndLarge(services, session)]
    : [];
  return [...atRest, isAtRest ? partialContext(conversation) : null, twoFolders(services, session)].filter(
    (each) => each !== null,
  );
}

function lastTurn({ context }: Conversation): Entry[] {
  return context.slice(Math.max(0, context.findLastIndex(startsTurn)));
}

function cutOffCall(conversation: Conversation): Caution | null {
  const entry = lastTurn(conversation).findLast((each) => each.kind === 'tool_use' && !conversation.partner(each));
  const call = entry && toolExchange(conversation, entry).call;
  if (!call) return null;
  return {
    code: 'cut-off',
    message: `A ${call.name} call was cut off and may have half run: ${summariseCall(call.input)}. It will not be run again.`,
  };
}

function unfinishedWork(conversation: Conversation): Caution | null {
  const open = new Map<string, string>();
  // Work from earlier turns has been reported to Claude by now, one way or the other.
  for (const entry of lastTurn(conversation)) {
    if (entry.kind === 'notice') open.delete(taggedText(textOf(conversation, entry), 'task-id') ?? '');
    if (entry.kind !== 'tool_use' || !(BACKGROUND_TOOLS.has(entry.label) || /^(TaskStop|KillShell)$/.test(entry.label)))
      continue;
    const { call, result } = toolExchange(conversation, entry);
    const { backgroundTaskId, isAsync, agentId } = asObject(result?.detail);
    const task = asString(isAsync === true ? agentId : backgroundTaskId);
    if (task && call) open.set(task, summariseCall(call.input));
    open.delete(asString(call?.input.task_id ?? call?.input.shell_id) ?? '');
  }
  if (open.size === 0) return null;
  return {
    code: 'background-work',
    message: `${count(open.size, 'background task')} had not finished, and will not be restarted: ${[...open.values()].join('; ')}`,
  };
}

function partialContext(conversation: Conversation): Caution | null {
  const { history, context } = conversation;
  const sent = new Set(context);
  const shown = history
    .slice(history.findLastIndex(({ kind }) => kind === 'compaction') + 1)
    .filter(({ kind, id }) => id !== 0 && (kind === 'prompt' || kind === 'reply'));
  const left = shown.filter((entry) => !sent.has(entry));
  const last = left.at(-1);
  if (last === undefined) return null;
  const message = `Claude Code would resume without ${count(left.length, 'message')} shown here, which ${left.length === 1 ? 'is' : 'are'} on another branch or before a break in the transcript.`;
  return { code: 'partial-context', message, uuid: asString(conversation.record(last).uuid) ?? undefined };
}

function twoFolders({ library, sessions }: Services, { key }: Session): Caution | null {
  const copies = transcriptFiles(library, key).filter(({ goneAt }) => goneAt === null).length;
  return copies < 2
    ? null
    : {
        code: 'two-folders',
        message: `This id is in ${copies} project folders, which can stop \`claude --resume\` finding it. Reprise continues the longest copy: ${sessions.transcriptPath(key)}`,
      };
}

function idleAndLarge({ library }: Services, { lastActivity, contextTokens }: Session): Caution | null {
  if (Date.now() - lastActivity <= HOUR_MS || contextTokens <= LARGE_CONTEXT || !readSetting(library, 'offerSummary'))
    return null;
  return {
    code: 'idle-and-large',
    message: `This session has been idle for over an hour and holds ${count(contextTokens, 'token')}. From a summary, each later request costs less.`,
  };
}
