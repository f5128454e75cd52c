import { baseName } from '../../../contract/paths.ts';
import type { ContextReport } from '../../../contract/views/continue.ts';
import { createJob, type Job } from '../../system/job.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import { type Entry, entryKey, Flag } from '../../transcript/entry.ts';
import { preview, tokensOf } from '../../transcript/facts.ts';
import { asArray, asObject, asString } from '../../transcript/json.ts';
import { inputText } from '../../transcript/plain-items.ts';
import { summariseCall, toolExchange } from '../../transcript/tools.ts';
import { startsTurn } from '../../transcript/tree.ts';

const CHARACTERS_PER_TOKEN = 4;
const IMAGE_TOKENS = 1500;
const LARGEST = 10;
const CHART_POINTS = 80;
const KIND_LABELS: Partial<Record<Entry['kind'], string>> = {
  prompt: 'Your prompts',
  reply: 'Replies',
  thinking: 'Thinking',
  tool_use: 'Tool calls',
  tool_result: 'Other tool results',
  compaction: 'Summary',
};
const RESULT_LABELS = new Map([
  ['Read', 'Files read'],
  ['Bash', 'Command output'],
]);

/** What takes the space in a context of `tokens`, with no model call. */
export async function reportContext(conversation: Conversation, tokens: number): Promise<ContextReport> {
  const job = createJob();
  const items = await job.map(conversation.context, (entry) => ({ entry, tokens: estimate(conversation, entry) }));
  const estimated = items.reduce((sum, item) => sum + item.tokens, 0);
  // The estimates may not add up to more than the API counted.
  const scale = tokens > 0 ? Math.min(1, tokens / Math.max(1, estimated)) : 1;
  const groups = Map.groupBy(items, ({ entry }) => kindLabel(conversation, entry));
  const kinds = [...groups].map(([label, members]) => ({
    label,
    tokens: Math.floor(scale * members.reduce((sum, item) => sum + item.tokens, 0)),
  }));
  kinds.push({ label: 'System prompt and tools', tokens: tokens - kinds.reduce((sum, kind) => sum + kind.tokens, 0) });
  const largest = items
    .filter(({ entry }) => entry.kind in KIND_LABELS)
    .toSorted((a, b) => b.tokens - a.tokens)
    .slice(0, LARGEST);
  return {
    tokens,
    kinds: kinds.filter((kind) => kind.tokens > 0).toSorted((a, b) => b.tokens - a.tokens),
    largest: largest.map((item) => ({
      key: entryKey(item.entry),
      label: itemLabel(conversation, item.entry),
      tokens: Math.ceil(scale * item.tokens),
    })),
    turns: await tokensByTurn(conversation, job),
  };
}

function estimate(conversation: Conversation, entry: Entry): number {
  if (entry.kind === 'link') return 0;
  const item = conversation.item(entry);
  const rendered = (): string =>
    asArray(conversation.record(entry).rendered)
      .map((part) => asString(asObject(part).content))
      .join('');
  const text = item === null ? rendered() : item.kind === 'tool_use' ? inputText(item.input) : item.text;
  return text.length / CHARACTERS_PER_TOKEN + (item && 'images' in item ? item.images.length * IMAGE_TOKENS : 0);
}

function kindLabel(conversation: Conversation, entry: Entry): string {
  const tool = entry.kind === 'tool_result' ? conversation.partner(entry)?.label : undefined;
  return RESULT_LABELS.get(tool ?? '') ?? KIND_LABELS[entry.kind] ?? 'Instructions and reminders';
}

function itemLabel(conversation: Conversation, entry: Entry): string {
  const item = conversation.item(entry);
  const { call } =
    entry.kind === 'tool_use' || entry.kind === 'tool_result' ? toolExchange(conversation, entry) : { call: null };
  if (call)
    return `${call.name} ${typeof call.input.file_path === 'string' ? baseName(call.input.file_path) : summariseCall(call.input)}`;
  return preview(item && 'text' in item ? item.text : '');
}

function tokensByTurn(conversation: Conversation, job: Job): Promise<ContextReport['turns']> {
  const turns: { turn: number; prompt: Entry; end?: Entry }[] = [];
  for (const entry of conversation.history) {
    const open = turns.at(-1);
    if (startsTurn(entry)) turns.push({ turn: turns.length + 1, prompt: entry });
    else if (open && entry.flags & Flag.assistant && entry.kind !== 'notice') open.end = entry;
  }
  const stride = Math.ceil(turns.length / CHART_POINTS);
  const points = turns.flatMap(({ turn, prompt, end }) =>
    end && (turns.length - turn) % stride === 0 ? { turn, prompt, end } : [],
  );
  return job.map(points, ({ turn, prompt, end }) => ({
    turn,
    key: entryKey(prompt),
    tokens: tokensOf(asObject(conversation.record(end).message)).reduce((sum, part) => sum + part),
  }));
}
