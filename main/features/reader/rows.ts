import type { Row, RowBody, ToolStatus } from '../../../contract/views/conversation.ts';
import { readCommand } from '../../transcript/command.ts';
import { taggedText } from '../../transcript/content.ts';
import type { Entry } from '../../transcript/entry.ts';
import { preview } from '../../transcript/facts.ts';
import type { LineItem } from '../../transcript/item.ts';
import { asNumber, asObject, asString } from '../../transcript/json.ts';
import { countChanges, exitCodeOf, hunksOf, summariseCall, toolExchange, wasDenied } from '../../transcript/tools.ts';
import { startsSubagent } from './find-subagent.ts';
import { rowKey, type Thread } from './thread.ts';

/** The window lays out a row's text in one piece, so it gets no more than this. */
const MAX_ROW_CHARACTERS = 500_000;

export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const rest = (text.length - limit).toLocaleString('en');
  return `${text.slice(0, limit)}\n\n[${rest} more characters are not shown. Export the session to read them.]`;
}

export function buildRow(thread: Thread, entry: Entry, limit = MAX_ROW_CHARACTERS): Row {
  const body = rowBody(thread, entry);
  if ('text' in body) body.text = clip(body.text, limit);
  return {
    ...body,
    key: rowKey(thread, entry),
    uuid: asString(thread.conversation.record(entry).uuid),
    time: entry.time || null,
    inContext: thread.inContext(entry),
  };
}

function rowBody(thread: Thread, entry: Entry): RowBody {
  const item: LineItem = thread.conversation.item(entry) ?? { kind: 'injected', text: '' };
  const fold = thread.folds.get(entry);
  if (fold) {
    const prompts = fold.entries.filter((each) => each.kind === 'prompt').length;
    return { kind: 'rewound', text: 'text' in item ? preview(item.text) : '', prompts };
  }
  switch (item.kind) {
    case 'tool_use':
    case 'tool_result':
      return toolBody(thread, entry, item.toolUseId);
    case 'command':
      return { kind: 'command', ...readCommand(item.text) };
    case 'compaction':
      return compactionBody(thread, entry, item.text);
    case 'notice':
      return { kind: 'notice', tone: item.tone, text: item.tone === 'task' ? describeTask(item.text) : item.text };
    case 'injected':
      return { kind: 'notice', tone: 'info', text: item.text };
    default:
      return item;
  }
}

function toolBody(thread: Thread, entry: Entry, toolUseId: string): RowBody {
  const exchange = toolExchange(thread.conversation, entry);
  const { call, result } = exchange;
  const hunks = hunksOf(exchange);
  let status: ToolStatus = 'done';
  if (result === null) status = isAtEnd(thread, entry) ? 'pending' : 'cut-off';
  else if (result.text.startsWith('[Tool call interrupted')) status = 'cut-off';
  else if (result.isError) status = wasDenied(exchange) ? 'denied' : 'failed';
  return {
    kind: 'tool',
    toolUseId,
    name: call?.name ?? '',
    summary: call ? summariseCall(call.input) : preview(result?.text ?? ''),
    path: entry.path || null,
    status,
    exitCode: exitCodeOf(exchange),
    lineChanges: hunks.length === 0 || status !== 'done' ? null : countChanges(hunks),
    hasSubagent: startsSubagent(entry) && status !== 'denied',
  };
}

/** Whether the conversation has yet to move on from this call's message. */
function isAtEnd({ conversation }: Thread, call: Entry): boolean {
  const movesOn = (entry: Entry): boolean =>
    entry.kind === 'prompt' || ((entry.kind === 'reply' || entry.kind === 'tool_use') && entry.group !== call.group);
  return conversation.reading.growing.findLast((entry) => entry === call || movesOn(entry)) === call;
}

function compactionBody({ conversation }: Thread, entry: Entry, text: string): RowBody {
  const boundary = conversation.boundaryOf(entry);
  const metadata = asObject(boundary && conversation.record(boundary).compactMetadata);
  return {
    kind: 'compaction',
    text,
    automatic: metadata.trigger === 'auto',
    tokensBefore: asNumber(metadata.preTokens),
    tokensAfter: asNumber(metadata.postTokens),
  };
}

function describeTask(text: string): string {
  return taggedText(text, 'summary') ?? `Background task ${taggedText(text, 'status') ?? 'finished'}`;
}
