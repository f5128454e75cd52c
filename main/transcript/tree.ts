import { type Entry, type EntryKind, Flag } from './entry.ts';

/** One line of the message tree. */
export interface TreeNode {
  /** Position in file order. */
  index: number;
  head: Entry;
  items: Entry[];
  parent: TreeNode | null;
  /** An earlier line with the same uuid and another parent. */
  namesake: TreeNode | undefined;
}

/** An entry outside the tree, and the number of nodes that came before it. */
export interface Mark {
  entry: Entry;
  position: number;
}

export interface Tree {
  nodes: TreeNode[];
  marks: Mark[];
  /** The newest line with each id. */
  byId: Map<number, TreeNode>;
  /** Lines whose parent had not been written before them. */
  early: TreeNode[];
  /** The lines that start a turn, by the id of their parent. */
  turnsUnder: Map<number, TreeNode[]>;
  /** Those lists that have more than one. */
  rivals: TreeNode[][];
  boundaries: TreeNode[];
}

const MARK_KINDS = new Set<EntryKind>(['preserved', 'leaf-mark', 'enqueue', 'dequeue', 'queue-remove', 'queue-clear']);

export function isMark(entry: Entry): boolean {
  return MARK_KINDS.has(entry.kind);
}

export function startsTurn(entry: Entry): boolean {
  return entry.kind === 'prompt' && !(entry.flags & Flag.midTurn);
}

/** Links entries, given in file order. They may span several revisions of a file, oldest first. */
export function buildTree(entries: Entry[]): Tree {
  return growTree(
    { nodes: [], marks: [], byId: new Map(), early: [], turnsUnder: new Map(), rivals: [], boundaries: [] },
    entries,
  );
}

/** Gives the tree of those entries that `select` keeps. */
export type TreeGrower = (entries: Entry[], select: (entries: Entry[]) => Entry[]) => Tree;

/** For one file as it grows: each call links only the lines that the call before did not have. */
export function createTreeGrower(): TreeGrower {
  let before: { tree: Tree; count: number; last: Entry | undefined } | undefined;
  return (entries, select) => {
    // A line that was read half written can turn out to be another, once it is whole.
    const kept =
      JSON.stringify(entries[(before?.count ?? 0) - 1]) === JSON.stringify(before?.last) ? before : undefined;
    const tree = kept ? growTree(kept.tree, select(entries.slice(kept.count))) : buildTree(select(entries));
    before = { tree, count: entries.length, last: entries.at(-1) };
    return tree;
  };
}

function growTree(tree: Tree, entries: Entry[]): Tree {
  let open: TreeNode | null = null;
  for (const entry of entries) {
    if (isMark(entry)) tree.marks.push({ entry, position: tree.nodes.length });
    else if (entry.part > 0) open?.items.push(entry);
    else open = addLine(tree, entry);
  }
  for (const node of tree.early) node.parent = tree.byId.get(node.head.parent) ?? null;
  return tree;
}

function addLine(tree: Tree, head: Entry): TreeNode | null {
  const { nodes, byId, early, boundaries } = tree;
  const namesake = byId.get(head.id);
  for (let earlier = namesake; earlier; earlier = earlier.namesake) {
    if (earlier.head.parent !== head.parent) continue;
    if (earlier.head.file === head.file) return null;
    // A later revision's copy of a line takes the place of the earlier one.
    earlier.head = head;
    earlier.items = [head];
    return earlier;
  }
  const last = nodes.at(-1);
  const parent = head.parent === 0 ? null : last?.head.id === head.parent ? last : (byId.get(head.parent) ?? null);
  const node: TreeNode = { index: nodes.length, head, items: [head], parent, namesake };
  nodes.push(node);
  if (parent === null && head.parent !== 0) early.push(node);
  if (startsTurn(head) && head.id !== 0) addTurn(tree, node);
  if (head.kind === 'boundary') boundaries.push(node);
  if (head.id !== 0) byId.set(head.id, node);
  return node;
}

function addTurn({ turnsUnder, rivals }: Tree, node: TreeNode): void {
  const siblings = turnsUnder.get(node.head.parent);
  if (siblings === undefined) turnsUnder.set(node.head.parent, [node]);
  else if (siblings.push(node) === 2) rivals.push(siblings);
}

/** The last boundary before a summary's line, unless another summary lies between. */
export function boundaryBefore({ nodes, byId }: Tree, summary: Entry): Entry | undefined {
  let own = byId.get(summary.id);
  while (own && !own.items.includes(summary)) own = own.namesake;
  for (let index = (own?.index ?? 0) - 1; index >= 0; index--) {
    const found = nodes[index]?.items.find(({ kind }) => kind === 'boundary' || kind === 'compaction');
    if (found) return found.kind === 'boundary' ? found : undefined;
  }
  return undefined;
}

/** From `leaf` up to the root. A cycle ends the walk. */
export function ancestry(leaf: TreeNode, parentOf: (node: TreeNode) => TreeNode | null): Set<TreeNode> {
  const path = new Set<TreeNode>();
  for (let node: TreeNode | null = leaf; node && !path.has(node); node = parentOf(node)) path.add(node);
  return path;
}
