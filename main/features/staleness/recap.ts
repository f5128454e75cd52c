import { type Command, readCommand } from '../../transcript/command.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import { type Entry, Flag } from '../../transcript/entry.ts';
import { EDITING_TOOLS } from '../../transcript/tools.ts';
import { withoutCode } from './without-code.ts';

// What was said and done in a stretch of conversation, for handoffs, findings and comparisons.

const FINDINGS = 4;
export const PASSAGE_LENGTH = 1500;

/** Code in a reply is usually quoted from a file, and as stale as the file. */
export function passage(text: string, length = PASSAGE_LENGTH): string {
  const prose = withoutCode(text).trim();
  return prose.length > length ? `${prose.slice(0, length).toWellFormed()}…` : prose;
}

export function textOf(conversation: Conversation, entry: Entry | undefined): string {
  const item = entry && conversation.item(entry);
  return item && 'text' in item ? item.text : '';
}

/** What the person asked of Claude: prompts, and slash commands but for the CLI's own, such as `/model`. */
export function requestsIn(conversation: Conversation, entries: Entry[]): Entry[] {
  const turns = entries.filter(({ kind }) => ['prompt', 'command', 'reply', 'tool_use'].includes(kind));
  const commandAt = (entry: Entry | undefined): Command | null =>
    entry?.kind === 'command' ? readCommand(textOf(conversation, entry)) : null;
  return turns.filter((entry, index) => {
    const command = commandAt(entry);
    if (command?.role !== 'slash') return entry.kind === 'prompt';
    const next = turns[index + 1];
    const wasAnswered = next?.kind === 'reply' || next?.kind === 'tool_use';
    return wasAnswered || (command.text.includes(' ') && commandAt(next)?.role !== 'output');
  });
}

/** The reply that ends each turn, which is where Claude sums up. */
function closingReplies(conversation: Conversation, entries: Entry[]): Entry[] {
  const requests = new Set(requestsIn(conversation, entries));
  const spoken = entries.filter((entry) => entry.kind === 'reply' || requests.has(entry));
  return spoken.filter((entry, index) => entry.kind === 'reply' && spoken[index + 1]?.kind !== 'reply');
}

export function findingsIn(conversation: Conversation, entries: Entry[]): string[] {
  return closingReplies(conversation, entries)
    .slice(-FINDINGS)
    .map((entry) => passage(textOf(conversation, entry)));
}

export function editedPaths(conversation: Conversation, entries: Entry[]): string[] {
  const succeeded = (call: Entry): boolean => !((conversation.partner(call)?.flags ?? Flag.error) & Flag.error);
  return [
    ...new Set(
      entries
        .filter((entry) => entry.kind === 'tool_use' && EDITING_TOOLS.has(entry.label) && succeeded(entry))
        .map(({ path }) => path),
    ),
  ];
}

export function section(title: string, parts: string[], bulleted = true): string {
  const body = bulleted ? parts.map((part) => `- ${part}`).join('\n') : parts.join('\n\n');
  return `## ${title}\n${body || 'None recorded.'}`;
}
