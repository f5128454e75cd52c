import { ancestorsOf } from '../../../contract/ancestors.ts';
import { readAnnotations } from '../../library/annotations.ts';
import type { Library } from '../../library/library.ts';
import { addRoots, markLineageDone, sessionsAwaitingLineage, setLineage, sharingRoots } from '../../library/lineage.ts';
import { sessionIdentity } from '../../library/session-keys.ts';
import { type Lineage, markChanged, readState } from '../../library/session-states.ts';
import { type Conversation, isShown } from '../../transcript/conversation.ts';
import { type Entry, entryKey } from '../../transcript/entry.ts';
import { startsTurn } from '../../transcript/tree.ts';
import { createConversations } from '../reader/conversations.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { amongLines, endOfShared } from './shared-history.ts';

interface Member {
  key: number;
  id: string;
  store: number;
  size: number;
  /** The parent that Reprise or the transcript names. */
  named: string | null;
  /** Every session that its lines came from. */
  sources: Set<string>;
  /** Set when the name is a link, and not just inferred from who wrote the lines. */
  isLinked: boolean;
  /** Reprise made the fork. */
  isCertain: boolean;
}

interface Loaded extends Member {
  conversation: Conversation;
  shown: Entry[];
  holds: (entry: Entry) => boolean;
}

/** Finds the parent and fork point of every session whose family has changed. The parent's file records nothing. */
export function traceLineage(library: Library): void {
  const due = sessionsAwaitingLineage(library);
  if (due.length === 0) return;
  library.index.write(() => {
    for (const key of due)
      addRoots(library, key, readRevisions(library, key)?.all.flatMap(({ facts }) => facts.roots) ?? []);
  });
  const done = new Set<number>();
  const results = new Map<number, Lineage>();
  for (const key of due) {
    if (done.has(key)) continue;
    const kin = new Set([key]);
    for (const each of kin) for (const other of sharingRoots(library, each)) kin.add(other);
    for (const each of kin) done.add(each);
    const members = [...kin].toSorted((a, b) => a - b).flatMap((each) => describe(library, each) ?? []);
    for (const family of Map.groupBy(members, ({ store }) => store).values()) {
      for (const [member, lineage] of traceFamily(library, family)) results.set(member, lineage);
    }
  }
  library.index.write(() => {
    markChanged(library, results.keys());
    for (const [key, lineage] of results) setLineage(library, key, lineage);
    for (const key of done) markLineageDone(library, key);
  });
}

function describe(library: Library, key: number): Member | null {
  const identity = sessionIdentity(library, key);
  const primary = readRevisions(library, key)?.primary;
  if (!identity || !primary) return null;
  const { forkedFrom, writers } = primary.facts;
  const others = writers.filter((id) => id !== identity.id);
  // A `--fork-session` copy of a branch still carries that branch's link, to what is now the grandparent.
  const isOutdated = forkedFrom !== null && others.slice(0, -1).includes(forkedFrom);
  const { parentId } = readAnnotations(library, key);
  const link = parentId ?? (isOutdated ? null : forkedFrom);
  // A file that was merely renamed has lines from one other session, and none of its own.
  const isLinked = link !== null || others.length < writers.length;
  return {
    ...identity,
    size: primary.file.size,
    named: link ?? others.at(-1) ?? null,
    sources: new Set([...others, link ?? '']),
    isLinked,
    isCertain: parentId !== undefined,
  };
}

function traceFamily(library: Library, family: Member[]): Map<number, Lineage> {
  const results = new Map<number, Lineage>();
  if (family.length === 1 && family[0]?.named === null) return results;
  // Sizes count only roughly, so that a live session is not traced again at every line.
  const basis = family.map(({ key, named, size }) => `${key}:${named}:${Math.floor(4 * Math.log2(size))}`).join();
  if (family.every(({ key }) => readState(library, key).lineage?.basis === basis)) return results;

  const conversations = createConversations(library);
  const members = family.map((member): Loaded => {
    const conversation = conversations.open(member.key);
    return {
      ...member,
      conversation,
      shown: conversation.history.filter(isShown),
      holds: amongLines(conversation.entries),
    };
  });
  const parents = new Map<Loaded, Loaded>();
  for (const member of members) {
    const parent = findParent(
      member,
      members.filter((other) => !ancestorsOf(other, (each) => parents.get(each)).includes(member)),
    );
    if (parent) parents.set(member, parent);
    const absent = member.isLinked ? member.named : null;
    // A parent that has been forgotten since is still the parent.
    const earlier = readState(library, member.key).lineage;
    const wasForgotten = earlier?.parentId && earlier.at !== null && !members.some(({ id }) => id === earlier.parentId);
    results.set(member.key, {
      ...(wasForgotten
        ? earlier
        : parent
          ? forkPoint(member, parent)
          : { parentId: absent, turn: null, at: null, inherited: null }),
      basis,
    });
  }
  return results;
}

function findParent(member: Loaded, others: Loaded[]): Loaded | undefined {
  const named = others.find(({ id }) => id === member.named);
  if (member.isCertain || (member.named !== null && named === undefined && member.isLinked)) return named;
  const shares = new Map(
    others
      .filter((other) => other === named || isOlder(other, member))
      .map((other) => [other, member.shown.filter(other.holds).length]),
  );
  const most = Math.max(1, ...shares.values());
  // A plain copy of a fork repeats that fork's link, but shares more with the fork itself.
  if (named && (shares.get(named) === most || most === 1)) return named;
  // A sibling shares as much as the parent does.
  return [...shares.keys()]
    .filter((other) => shares.get(other) === most)
    .reduce<Loaded | undefined>((oldest, other) => (oldest && isOlder(oldest, other) ? oldest : other), undefined);
}

function isOlder(a: Loaded, b: Loaded): boolean {
  if (b.sources.has(a.id) || a.sources.has(b.id)) return b.sources.has(a.id);
  const [sharedInA, sharedInB] = [a.shown.find(b.holds), b.shown.find(a.holds)];
  // A copy starts at the last compaction, and CLI 1.0 stamps its lines anew.
  const startsEarlier = (member: Loaded, firstShared: Entry | undefined): boolean => member.shown[0] !== firstShared;
  if (startsEarlier(a, sharedInA) !== startsEarlier(b, sharedInB)) return startsEarlier(a, sharedInA);
  if (sharedInA?.id === sharedInB?.id && sharedInA?.time !== sharedInB?.time)
    return (sharedInA?.time ?? 0) < (sharedInB?.time ?? 0);
  const firstOwn = (member: Loaded, other: Loaded): number =>
    member.shown[endOfShared(member.shown, other.holds)]?.time ?? 0;
  return (firstOwn(a, b) - firstOwn(b, a) || a.key - b.key) < 0;
}

function forkPoint(member: Loaded, { id, conversation, holds }: Loaded): Omit<Lineage, 'basis'> {
  const isShared = amongLines(member.conversation.history);
  // The fork may come from a branch that the parent has since rewound.
  const branch = conversation.rewound.findLast(({ entries }) => entries.some(isShared));
  const line = branch ? [...conversation.history.slice(0, branch.position), ...branch.entries] : conversation.history;
  const shared = line.slice(0, endOfShared(line, isShared));
  const last = shared.at(-1);
  const copied = member.shown.findLast(holds);
  const row = last?.kind === 'tool_result' ? (conversation.partner(last) ?? last) : last;
  return {
    parentId: id,
    turn: shared.filter(startsTurn).length,
    at: row ? entryKey(row) : null,
    inherited: copied ? entryKey(copied) : null,
  };
}
