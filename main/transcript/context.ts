import { type Entry, Flag } from './entry.ts';
import { ancestry, startsTurn, type Tree, type TreeNode } from './tree.ts';

interface Splice {
  parentOf: (node: TreeNode) => TreeNode | null;
  /** The preserved messages follow their anchor, so a conversation that ends on the anchor ends after them. */
  endOf: (node: TreeNode) => TreeNode;
}

const UNSPLICED: Splice = { parentOf: (node) => node.parent, endOf: (node) => node };

/** What `claude --resume` sends to the model, or would send if the file ended at `end`. */
export function readContext(tree: Tree, end?: TreeNode): Entry[] {
  const last = end ?? tree.nodes.findLast((node) => node.head.kind !== 'passage');
  if (last === undefined) return [];
  const boundary = tree.boundaries.findLast((node) => node.index <= last.index);
  const splice = boundary ? splicePreserved(tree, boundary) : UNSPLICED;
  const leaf = splice.endOf(end ?? chooseLeaf(tree, last, boundary, splice));
  const path = [...ancestry(leaf, splice.parentOf)].toReversed();
  return regroupMessages(tree, path).filter((entry) => !(entry.flags & Flag.unsent) && entry.kind !== 'passage');
}

/** False if `context` needs lines that the tree lacks, as it can when only a file's end was read. */
export function holdsWholeContext(tree: Tree, context: Entry[]): boolean {
  const boundary = tree.boundaries.at(-1);
  const preserved = boundary ? listPreserved(tree, boundary) : [];
  return context[0]?.parent === 0 && preserved.every(({ id }) => tree.byId.has(id));
}

function listPreserved(tree: Tree, { head: { file, offset } }: TreeNode): Entry[] {
  return tree.marks
    .map((mark) => mark.entry)
    .filter((entry) => entry.kind === 'preserved' && entry.offset === offset && entry.file === file);
}

function splicePreserved(tree: Tree, boundary: TreeNode): Splice {
  const listed = listPreserved(tree, boundary);
  const anchor = tree.byId.get(listed[0]?.parent ?? 0);
  const preserved = listed.flatMap((entry) => tree.byId.get(entry.id) ?? []);
  const tail = preserved.at(-1);
  if (anchor === undefined || tail === undefined) return UNSPLICED;

  const relinked = new Map(preserved.map((node, index) => [node, preserved[index - 1] ?? anchor]));
  return {
    endOf: (node) => (node === anchor ? tail : node),
    parentOf(node) {
      const { parent } = node;
      const reachesBack = parent && node.index > boundary.index && parent.index < boundary.index;
      const followsTail = parent === anchor || (reachesBack && !relinked.has(parent));
      return relinked.get(node) ?? (followsTail ? tail : parent);
    },
  };
}

/** The last `last-prompt` line picks the branch, unless the conversation has moved on from it. */
function chooseLeaf(tree: Tree, last: TreeNode, boundary: TreeNode | undefined, splice: Splice): TreeNode {
  const mark = tree.marks.findLast(({ entry }) => entry.kind === 'leaf-mark');
  const named = mark && tree.byId.get(mark.entry.parent);
  if (!named || (boundary && named.index < boundary.index)) return last;
  if (mark.entry.flags & Flag.explicit && last.index < mark.position) return named;
  return ancestry(last, splice.parentOf).has(named) ? last : named;
}

/**
 * An API message is stored as one line per block, and parallel tool calls put some of those lines and their results
 * off the path. The CLI sends each message whole: its prose, then its calls, then their results.
 */
function regroupMessages(tree: Tree, path: TreeNode[]): Entry[] {
  const onPath = new Set(path);
  const first = path.reduce((lowest, node) => Math.min(lowest, node.index), Infinity);
  const messageOf = new Map<TreeNode, TreeNode[]>();
  const resultOf = new Map<Entry, TreeNode>();
  const messages = new Map<number, TreeNode[]>();
  const calls = new Map<number, Entry>();
  for (const node of tree.nodes.slice(first)) {
    const { flags, group } = node.head;
    // Some proxies give every message the same id.
    if (startsTurn(node.head) && onPath.has(node)) messages.clear();
    if (flags & Flag.assistant) {
      const lines = (group === 0 ? undefined : messages.get(group)) ?? [];
      lines.push(node);
      messages.set(group, lines);
      messageOf.set(node, lines);
    }
    for (const item of node.items) {
      if (item.kind === 'tool_use') calls.set(item.ref, item);
      const call = item.kind === 'tool_result' ? calls.get(item.ref) : undefined;
      if (call && (!resultOf.has(call) || onPath.has(node))) resultOf.set(call, node);
    }
  }

  const sent = new Set<Entry>();
  for (const node of path) {
    if (sent.has(node.head)) continue;
    const items = (messageOf.get(node) ?? [node]).flatMap((line) => line.items);
    const toolCalls = items.filter((item) => item.kind === 'tool_use');
    const results = toolCalls.flatMap((call) => resultOf.get(call) ?? []).toSorted((a, b) => a.index - b.index);
    for (const item of items) if (item.kind !== 'tool_use') sent.add(item);
    for (const item of [...toolCalls, ...results.flatMap((result) => result.items)]) sent.add(item);
  }
  return [...sent];
}
