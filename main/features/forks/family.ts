import { ancestorsOf } from '../../../contract/ancestors.ts';
import type { FamilyMember } from '../../../contract/views/forks.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import { type Entry, entryKey } from '../../transcript/entry.ts';
import { preview } from '../../transcript/facts.ts';
import { startsTurn } from '../../transcript/tree.ts';
import { foldKey } from '../reader/thread.ts';
import type { Services } from '../services.ts';
import { textOf } from '../staleness/recap.ts';
import { amongLinesSliced, endOfShared } from './shared-history.ts';

const turnsIn = (entries: Entry[]): number => entries.filter(startsTurn).length;
const sourceOf = (session: Session): string | null => session.parentId ?? session.follows?.id ?? null;

export async function describeFamily({ sessions, conversations }: Services, key: number): Promise<FamilyMember[]> {
  const { store } = sessions.get(key);
  const derived = sessions.list().filter((session) => session.store === store && sourceOf(session) !== null);
  const children = Map.groupBy(derived.toReversed(), sourceOf);
  const findSource = (session: Session): Session | undefined => sessions.find(store, sourceOf(session) ?? '');
  const top = ancestorsOf(sessions.get(key), findSource).at(-1) ?? sessions.get(key);
  const members: FamilyMember[] = [];
  const seen = new Set<number>();

  async function add(
    session: Session,
    parent: number | null,
    from: number,
    inherited: (entry: Entry) => boolean,
  ): Promise<void> {
    seen.add(session.key);
    const conversation = await conversations.load(session.key);
    const start = endOfShared(conversation.history, inherited);
    const to = from + turnsIn(conversation.history.slice(start));
    const link = parent === null ? 'root' : session.parentId === null ? (session.follows?.how ?? 'fork') : 'fork';
    const index = members.push({ session: session.key, title: session.title, parent, link, from, to, row: null }) - 1;
    // A copy that starts at a compaction counts its own turns from there.
    const offset = to - turnsIn(conversation.history);
    const inner =
      session.key === key
        ? innerBranches(conversation)
            .filter((branch) => branch.from + offset >= from)
            .map((branch) => ({
              ...branch,
              from: branch.from + offset,
              to: branch.to + offset,
            }))
        : [];
    const forks = (children.get(session.id) ?? []).map((child) => ({
      child,
      from: child.parentId === null || child.forkTurn === null ? to : child.forkTurn + offset,
    }));
    const isInherited = forks.length > 0 ? await amongLinesSliced(conversation.entries) : inherited;
    // Later forks first, so that no line crosses another.
    for (const each of [...inner, ...forks].toSorted((a, b) => b.from - a.from)) {
      if (!('child' in each)) members.push({ ...each, session: session.key, parent: index });
      else if (!seen.has(each.child.key)) await add(each.child, index, each.from, isInherited);
    }
  }

  // Forks of a parent that is gone are still each other's kin.
  for (const root of (!findSource(top) && children.get(sourceOf(top))) || [top]) await add(root, null, 0, () => false);
  return members;
}

function innerBranches(conversation: Conversation): Omit<FamilyMember, 'session' | 'parent'>[] {
  const { history, rewound, context } = conversation;
  const title = (entry: Entry): string => preview(textOf(conversation, entry));
  const folds = rewound.flatMap(({ position, entries }) => {
    const from = turnsIn(history.slice(0, position));
    return entries[0]
      ? [
          {
            link: 'rewound' as const,
            title: title(entries[0]),
            from,
            to: from + turnsIn(entries),
            row: foldKey(entries[0]),
          },
        ]
      : [];
  });
  // Two terminals leave two prompts under one line, and both stay in the history.
  const prompts = history.filter(startsTurn);
  const rivals = [
    ...Map.groupBy(
      prompts.filter(({ parent }) => parent !== 0),
      ({ parent }) => parent,
    ).values(),
  ].filter((group) => group.length > 1);
  const splits = rivals.flatMap((group) => {
    const from = prompts.findIndex((prompt) => prompt === group[0]);
    const resumed = group.find((prompt) => context.includes(prompt)) ?? group.at(-1);
    return group
      .filter((prompt) => prompt !== resumed)
      .map((prompt) => ({ link: 'split' as const, title: title(prompt), from, to: from + 1, row: entryKey(prompt) }));
  });
  return [...folds, ...splits];
}
