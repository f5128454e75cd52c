import type { Hunk } from '../../contract/views/conversation.ts';
import type { Conversation } from './conversation.ts';
import type { Entry } from './entry.ts';
import { preview } from './facts.ts';
import type { LineItem } from './item.ts';
import { asArray, asNumber, asObject, asString, type JsonObject } from './json.ts';

/** A tool call with its result. Either can be missing. */
export interface ToolExchange {
  call: Extract<LineItem, { kind: 'tool_use' }> | null;
  result: Extract<LineItem, { kind: 'tool_result' }> | null;
  /** The line that holds the result. */
  resultRecord: JsonObject;
}

export const EDITING_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);

/** In order of how much they say about a call. */
const TELLING_INPUTS = [
  'file_path',
  'notebook_path',
  'command',
  'pattern',
  'url',
  'query',
  'description',
  'subject',
  'skill',
  'path',
  'plan',
];
const DENIAL = /^(The user doesn't want to|Permission (to|for) .* (has been|was) denied|Claude requested permissions)/;

/** `entry` is the call or the result. */
export function toolExchange(conversation: Conversation, entry: Entry): ToolExchange {
  const partner = conversation.partner(entry);
  const [callEntry, resultEntry] = entry.kind === 'tool_use' ? [entry, partner] : [partner, entry];
  const call = callEntry && conversation.item(callEntry);
  const result = resultEntry && conversation.item(resultEntry);
  return {
    call: call?.kind === 'tool_use' ? call : null,
    result: result?.kind === 'tool_result' ? result : null,
    resultRecord: resultEntry ? conversation.record(resultEntry) : {},
  };
}

export function summariseCall(input: JsonObject): string {
  const todos = asArray(input.todos).map(asObject);
  if (todos.length > 0) return `${todos.filter((todo) => todo.status === 'completed').length} of ${todos.length} done`;
  const values = [...TELLING_INPUTS.map((name) => input[name]), asObject(asArray(input.questions)[0]).question];
  const text = [...values, ...Object.values(input)].map(asString).find(Boolean) ?? '';
  return preview(text === input.plan ? (text.trim().split('\n', 1)[0] ?? '').replace(/^#+\s*/, '') : text);
}

export function wasDenied({ result, resultRecord }: ToolExchange): boolean {
  const rejected = asObject(resultRecord.permissionDecision).decision === 'reject';
  return rejected || resultRecord.toolDenialKind !== undefined || DENIAL.test(result?.text ?? '');
}

/** Null for other tools, and for a command that was interrupted or left running. */
export function exitCodeOf({ call, result }: ToolExchange): number | null {
  if (call?.name !== 'Bash' || result === null) return null;
  const code = /^(?:Error: )?Exit code (\d+)/.exec(result.text)?.[1];
  if (result.isError) return code === undefined ? null : Number(code);
  const { interrupted, backgroundTaskId, returnCodeInterpretation } = asObject(result.detail);
  return interrupted === true || backgroundTaskId !== undefined || returnCodeInterpretation !== undefined ? null : 0;
}

/** The CLI's own patch where it recorded one. Otherwise the texts of the call, which give no line numbers. */
export function hunksOf({ call, result }: Pick<ToolExchange, 'call' | 'result'>): Hunk[] {
  const detail = asObject(result?.detail);
  const recorded = asArray(detail.structuredPatch).map(asObject);
  if (recorded.length > 0) {
    return recorded.map(({ oldStart, newStart, lines }) => ({
      oldStart: asNumber(oldStart) ?? 1,
      newStart: asNumber(newStart) ?? 1,
      lines: asArray(lines).filter((line) => typeof line === 'string'),
    }));
  }
  if (call?.name !== 'Edit' && call?.name !== 'MultiEdit') return [];
  return (call.name === 'Edit' ? [call.input] : asArray(call.input.edits).map(asObject)).map((edit) => ({
    oldStart: 1,
    newStart: 1,
    lines: [...marked('-', edit.old_string), ...marked('+', edit.new_string)],
  }));
}

function marked(mark: string, text: unknown): string[] {
  return typeof text === 'string' && text !== '' ? text.split('\n').map((line) => mark + line) : [];
}

export function countChanges(hunks: Hunk[]): { added: number; removed: number } {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const count = (mark: string): number => lines.filter((line) => line.startsWith(mark)).length;
  return { added: count('+'), removed: count('-') };
}

/** The name of the file in `tool-results/` that holds the whole of an oversized result. Its folder is only a claim. */
export function spillName({ result }: ToolExchange): string | null {
  const preamble = result?.text.startsWith('<persisted-output>') ? result.text.slice(0, 2000) : '';
  const path = asString(asObject(result?.detail).persistedOutputPath) ?? preamble;
  return /tool-results[\\/]([\w.-]+\.(?:txt|json))/.exec(path)?.[1] ?? null;
}
