import type { Item } from '../../contract/views/conversation.ts';
import { type Conversation, isShown } from './conversation.ts';
import type { Entry } from './entry.ts';
import { asString } from './json.ts';

const CAVEAT = /^(<local-command-caveat>|Caveat: )/;
const CUT_OFF = '[Tool call interrupted: the session ended before it returned a result.]';

export function plainItem(conversation: Conversation, entry: Entry): Item | null {
  const item = conversation.item(entry);
  if (item === null) return null;
  const uuid = asString(conversation.record(entry).uuid);
  switch (item.kind) {
    case 'tool_use':
      return { kind: item.kind, uuid, text: `${item.name}\n${inputText(item.input)}`, toolUseId: item.toolUseId };
    case 'tool_result':
      return { kind: item.kind, uuid, text: item.text, toolUseId: item.toolUseId };
    case 'injected':
      return { kind: CAVEAT.test(item.text) ? 'command' : 'notice', uuid, text: item.text };
    default:
      return { kind: item.kind, uuid, text: item.text };
  }
}

/** A tool's input as `name: value` lines, with strings unescaped so that they read and match as they were written. */
export function inputText(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return value.map(inputText).join('\n');
  return Object.entries(value)
    .map(([name, child]) => `${name}: ${inputText(child)}`)
    .join('\n');
}

export function historyItems(conversation: Conversation): Item[] {
  return conversation.history.filter(isShown).flatMap((entry) => plainItem(conversation, entry) ?? []);
}

export function contextItems(conversation: Conversation): Item[] {
  const items: Item[] = [];
  let unanswered: Item[] = [];
  // On resume the CLI answers each call that has no result with an error.
  const answerCalls = (): void => {
    for (const call of unanswered) items.push({ ...call, kind: 'tool_result', uuid: null, text: CUT_OFF });
    unanswered = [];
  };
  for (const entry of conversation.context) {
    const item = isShown(entry) || entry.kind === 'injected' ? plainItem(conversation, entry) : null;
    if (item === null) continue;
    if (item.kind === 'tool_use') unanswered.push(item);
    else if (item.kind === 'tool_result') unanswered = unanswered.filter((call) => call.toolUseId !== item.toolUseId);
    else answerCalls();
    items.push(item);
  }
  answerCalls();
  return items;
}
