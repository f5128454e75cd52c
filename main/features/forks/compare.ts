import type { Item } from '../../../contract/views/conversation.ts';
import type { Sides, TurnView } from '../../../contract/views/forks.ts';
import { createJob } from '../../system/job.ts';
import { type Conversation, isShown } from '../../transcript/conversation.ts';
import { type Entry, Flag } from '../../transcript/entry.ts';
import { plainItem } from '../../transcript/plain-items.ts';
import { startsTurn } from '../../transcript/tree.ts';
import { buildRow } from '../reader/rows.ts';
import { buildThread, type Thread } from '../reader/thread.ts';
import type { Services } from '../services.ts';
import { editedPaths, textOf } from '../staleness/recap.ts';
import { alignPrompts, compareTexts } from './align.ts';
import { readOwn, type Work } from './scorecard.ts';
import { amongLinesSliced, endOfShared, isSameLine } from './shared-history.ts';

export interface Side extends Work {
  thread: Thread;
  shared: Entry[];
}

export interface Alignment {
  sides: Sides<Side>;
  /** The entries of each turn, facing those of its counterpart. */
  rows: Sides<Entry[] | null>[];
}

const MAX_STEPS = 200;
const alignments = new WeakMap<Conversation, WeakMap<Conversation, Promise<Alignment>>>();

export function both<From, To>([left, right]: Sides<From>, change: (side: From, index: 0 | 1) => To): Sides<To> {
  return [change(left, 0), change(right, 1)];
}

export async function align({ conversations }: Services, keys: Sides<number>): Promise<Alignment> {
  const [left, right] = await Promise.all(both(keys, (key) => conversations.load(key)));
  return alignments.getOrInsert(left, new WeakMap()).getOrInsertComputed(right, () => alignAnew(keys, [left, right]));
}

async function alignAnew(keys: Sides<number>, conversations: Sides<Conversation>): Promise<Alignment> {
  const job = createJob();
  async function readSide(index: 0 | 1): Promise<Side> {
    const conversation = conversations[index];
    const other = conversations[index === 0 ? 1 : 0];
    const end = endOfShared(conversation.history, await amongLinesSliced(other.history, job));
    const own = conversation.history.slice(end);
    await job.advance();
    return {
      conversation,
      thread: buildThread(keys[index], conversation, null, false),
      shared: conversation.history.slice(0, end),
      own,
      turns: splitTurns(own),
      ...(await readOwn(conversation, own, job)),
    };
  }
  const sides: Sides<Side> = [await readSide(0), await readSide(1)];
  const prompts = both(sides, (side) => side.turns.map(([first]) => (first && side.prompts.get(first)) ?? ''));
  return {
    sides,
    rows: alignPrompts(...prompts).map((pair) => both(pair, (turn, index) => sides[index].turns[turn ?? -1] ?? null)),
  };
}

function splitTurns(entries: Entry[]): Entry[][] {
  const turns: Entry[][] = [];
  for (const entry of entries.filter(isShown)) {
    if (startsTurn(entry) || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(entry);
  }
  return turns;
}

const promptOf = (turn: Entry[] | null): Entry | undefined => (turn?.[0] && startsTurn(turn[0]) ? turn[0] : undefined);
const replyOf = (turn: Entry[] | null): Entry | undefined => (turn?.at(-1)?.kind === 'reply' ? turn.at(-1) : undefined);

export function differs({ sides }: Alignment, turns: Sides<Entry[] | null>): boolean {
  const [left, right] = both(turns, (turn) =>
    turn
      ?.map(({ kind, label, flags, group }) => `${kind} ${label} ${flags & Flag.error} ${kind === 'prompt' && group}`)
      .join(),
  );
  const replies =
    left === right ? both(turns, (turn, index) => textOf(sides[index].conversation, replyOf(turn))) : null;
  return replies === null || replies[0] !== replies[1];
}

export function viewTurns({ sides }: Alignment, turns: Sides<Entry[] | null>): Sides<TurnView | null> {
  const compare = (pick: typeof promptOf) =>
    compareTexts(...both(turns, (turn, index) => (pick(turn) ? textOf(sides[index].conversation, pick(turn)) : null)));
  const [prompts, replies] = [compare(promptOf), compare(replyOf)];
  return both(turns, (turn, index) => {
    const { thread, conversation } = sides[index];
    const steps = turn?.filter(
      (entry) => entry !== promptOf(turn) && entry !== replyOf(turn) && entry.kind !== 'tool_result',
    );
    return (
      turn && {
        prompt: prompts[index],
        reply: replies[index],
        steps: steps?.slice(0, MAX_STEPS).map((entry) => buildRow(thread, entry)) ?? [],
        toolCalls: turn.filter(({ kind }) => kind === 'tool_use').length,
        editedFiles: editedPaths(conversation, turn).length,
      }
    );
  });
}

/** Strictly the common start, so that `shared` and then either side's items are that session's whole history. */
export function splitItems({ sides }: Alignment): { shared: Item[]; left: Item[]; right: Item[] } {
  const [left, right] = both(sides, ({ conversation }) => conversation.history.filter(isShown));
  let length = 0;
  for (let [a, b] = [left[0], right[0]]; a && b && isSameLine(a, b); [a, b] = [left[length], right[length]]) length++;
  const items = ({ conversation }: Side, entries: Entry[]): Item[] =>
    entries.flatMap((entry) => plainItem(conversation, entry) ?? []);
  return {
    shared: items(sides[0], left.slice(0, length)),
    left: items(sides[0], left.slice(length)),
    right: items(sides[1], right.slice(length)),
  };
}
