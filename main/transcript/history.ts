import { readContext } from './context.ts';
import type { Entry } from './entry.ts';
import { queueOnlyPrompts } from './queued-prompts.ts';
import { startsTurn, type Tree, type TreeNode } from './tree.ts';

/** Turns that were rewound away, and the place in the history where they stood. */
export interface RewoundBranch {
  position: number;
  entries: Entry[];
}

export interface History {
  history: Entry[];
  rewound: RewoundBranch[];
}

/** Everything in file order, less the branches that a later prompt replaced. It includes `context`, but see `pathToKeep`. */
export function readHistory(tree: Tree, context: Entry[]): History {
  const abandoned = abandonedPrompts(tree, context);
  const queued = Map.groupBy(queueOnlyPrompts(tree), (mark) => mark.position);
  const history: Entry[] = [];
  const rewound: RewoundBranch[] = [];
  const branchOf = new Map<TreeNode | null, RewoundBranch>();

  for (const { entry } of queued.get(0) ?? []) history.push(entry);
  for (const node of tree.nodes) {
    let branch = branchOf.size === 0 ? undefined : branchOf.get(predecessor(tree, node));
    if (branch === undefined && abandoned.has(node)) {
      branch = { position: history.length, entries: [] };
      rewound.push(branch);
    }
    if (branch) branchOf.set(node, branch);
    const list = branch?.entries ?? history;
    for (const item of node.items) list.push(item);
    if (queued.size > 0) for (const { entry } of queued.get(node.index + 1) ?? []) list.push(entry);
  }
  return { history, rewound };
}

/** A compaction starts a new root, but the history runs on through it. */
function predecessor(tree: Tree, node: TreeNode): TreeNode | null {
  return node.parent ?? (node.head.kind === 'boundary' ? (tree.byId.get(node.head.ref) ?? null) : null);
}

function abandonedPrompts(tree: Tree, context: Entry[]): Set<TreeNode> {
  const abandoned = new Set<TreeNode>();
  const latestPromptUnder = new Map<TreeNode | number, TreeNode>();
  for (const node of tree.nodes) {
    if (!startsTurn(node.head) || node.head.id === 0) continue;
    const parent = node.parent ?? node.head.parent;
    const earlier = latestPromptUnder.get(parent);
    // A file replaced by an unrelated one starts from no parent too, and that is no rewind.
    if (earlier && (node.parent !== null || earlier.head.file === node.head.file)) abandoned.add(earlier);
    latestPromptUnder.set(parent, node);
  }
  if (abandoned.size === 0) return abandoned;

  const sent = new Set(pathToKeep(tree, context));
  const visited = new Uint8Array(tree.nodes.length);
  for (const start of tree.nodes) {
    if (!sent.has(start.head)) continue;
    for (let node: TreeNode | null = start; node && !visited[node.index]; node = predecessor(tree, node)) {
      visited[node.index] = 1;
      abandoned.delete(node);
    }
  }
  return abandoned;
}

/** A `last-prompt` line can steer a resume onto a branch that the person rewound afterwards. That one stays folded. */
function pathToKeep(tree: Tree, context: Entry[]): Entry[] {
  const mark = tree.marks.findLast(({ entry }) => entry.kind === 'leaf-mark');
  const lastPrompt = tree.nodes.findLast((node) => startsTurn(node.head));
  const movedOn = mark && lastPrompt && mark.position <= lastPrompt.index && !context.includes(lastPrompt.head);
  return movedOn ? readContext(tree, lastPrompt) : context;
}
