import type { Item, ItemKind } from '../../../contract/views/conversation.ts';
import type { Command } from '../command.ts';

const HEADINGS: Record<ItemKind, string> = {
  prompt: 'You',
  reply: 'Claude',
  thinking: 'Thinking',
  tool_use: 'Tool call',
  tool_result: 'Tool result',
  command: 'Command',
  compaction: 'Compacted',
  notice: 'Notice',
};

export function describeItems(items: Item[]): string {
  return items.map(({ kind, text }) => `── ${HEADINGS[kind]}\n${text}`).join('\n\n');
}

export const showCommand: Command = {
  usage: 'REF [--context]',
  summary: 'Print a conversation; with --context, only what a resume would send',
  operands: [1, 1],
  options: { context: 'boolean' },
  async run({ call, resolve, operands: [ref], flag }) {
    const { key, id } = await resolve(ref);
    const items = await call('reader.items', { session: key, reading: flag('context') ? 'context' : 'history' });
    return { json: { id, items }, text: () => describeItems(items) };
  },
};
