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
  const tree: Tree = { nodes: [], marks: [], byId: new Map() };
  let open: TreeNode | null = null;
  for (const entry of entries) {
    if (isMark(entry)) tree.marks.push({ entry, position: tree.nodes.length });
    else if (entry.part > 0) open?.items.push(entry);
    else open = addLine(tree, entry);
  }
  // A parent is nearly always written first; this catches the ones that were not.
  for (const node of tree.nodes) {
    if (node.parent === null && node.head.parent !== 0) node.parent = tree.byId.get(node.head.parent) ?? null;
  }
  return tree;
}

function addLine({ nodes, byId }: Tree, head: Entry): TreeNode | null {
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
  if (head.id !== 0) byId.set(head.id, node);
  return node;
}

/** From `leaf` up to the root. A cycle ends the walk. */
export function ancestry(leaf: TreeNode, parentOf: (node: TreeNode) => TreeNode | null): Set<TreeNode> {
  const path = new Set<TreeNode>();
  for (let node: TreeNode | null = leaf; node && !path.has(node); node = parentOf(node)) path.add(node);
  return path;
}
