import type { Scorecard } from '../../../contract/views/forks.ts';
import type { Job } from '../../system/job.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import { type Entry, Flag } from '../../transcript/entry.ts';
import { tokensOf } from '../../transcript/facts.ts';
import { asObject } from '../../transcript/json.ts';
import {
  countChanges,
  EDITING_TOOLS,
  exitCodeOf,
  hunksOf,
  summariseCall,
  toolExchange,
} from '../../transcript/tools.ts';
import { startsTurn } from '../../transcript/tree.ts';
import { splitLines } from '../staleness/line-diff.ts';
import { editedPaths, textOf } from '../staleness/recap.ts';

/** What one side did after the fork. */
export interface Work {
  conversation: Conversation;
  own: Entry[];
  turns: Entry[][];
  prompts: Map<Entry, string>;
  lines: { added: number; removed: number };
  tokens: number;
}

const hasFailed = (conversation: Conversation, call: Entry): boolean =>
  ((conversation.partner(call)?.flags ?? 0) & Flag.error) !== 0;

/** All that needs the lines themselves, in one pass, so that each block of the archive is opened once. */
export async function readOwn(
  conversation: Conversation,
  own: Entry[],
  job: Job,
): Promise<Pick<Work, 'prompts' | 'lines' | 'tokens'>> {
  const prompts = new Map<Entry, string>();
  const lines = { added: 0, removed: 0 };
  const tokens = new Map<number, number>();
  for (const entry of own) {
    await job.advance();
    if (startsTurn(entry)) prompts.set(entry, textOf(conversation, entry));
    if (entry.flags & Flag.assistant) {
      const [input, output, written] = tokensOf(asObject(conversation.record(entry).message));
      tokens.set(entry.group || entry.id, input + output + written);
    }
    if (entry.kind !== 'tool_use' || !EDITING_TOOLS.has(entry.label) || hasFailed(conversation, entry)) continue;
    const exchange = toolExchange(conversation, entry);
    const { added, removed } = countChanges(hunksOf(exchange));
    const { content } = exchange.call?.input ?? {};
    lines.added += added + removed === 0 && typeof content === 'string' ? splitLines(content).length : added;
    lines.removed += removed;
  }
  return { prompts, lines, tokens: [...tokens.values()].reduce((sum, each) => sum + each, 0) };
}

export function score({
  conversation,
  own,
  turns,
  lines,
  tokens,
}: Work): Omit<Scorecard, 'hasWorktree' | 'strayChanges' | 'leftOut'> {
  const calls = own.filter(({ kind }) => kind === 'tool_use');
  const commands = calls.filter(({ label }) => label === 'Bash');
  const last = commands.slice(-1).map((entry) => toolExchange(conversation, entry))[0];
  return {
    ...lines,
    turns: own.filter(startsTurn).length,
    files: editedPaths(conversation, own).length,
    tokens,
    workingMs: turns.reduce((sum, turn) => sum + Math.max(0, (turn.at(-1)?.time ?? 0) - (turn[0]?.time ?? 0)), 0),
    failedTools: calls.filter((call) => hasFailed(conversation, call)).length,
    shellCommands: commands.length,
    lastCommand: last ? { command: summariseCall(last.call?.input ?? {}), exitCode: exitCodeOf(last) } : null,
  };
}
