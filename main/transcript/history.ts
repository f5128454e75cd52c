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
  /**
   * The history is the first `length` of these. A later reading of the tree adds to the same list for as long as the
   * history has only grown, so that it costs no copy, and the list can key what was worked out from it.
   */
  growing: Entry[];
  length: number;
  rewound: RewoundBranch[];
}

/** A history as far as it has been read, and all else that it followed from. */
interface Progress extends Omit<History, 'length'> {
  nodesDone: number;
  /** The index in `rewound` of each line that is in a branch. */
  branchOf: Map<TreeNode | null, number>;
  basis: string;
}

const progresses = new WeakMap<Tree, Progress>();

/**
 * Everything in file order, less the branches that a later prompt replaced. It includes `context`, but see `pathToKeep`.
 * Of a tree that has grown, only the new lines are read, unless they change how the old ones are.
 */
export function readHistory(tree: Tree, context: Entry[]): History {
  const abandoned = abandonedPrompts(tree, context);
  const queuedPrompts = queueOnlyPrompts(tree);
  const queued = Map.groupBy(queuedPrompts, (mark) => mark.position);
  const basis = JSON.stringify([
    Array.from(abandoned, (node) => node.index),
    queuedPrompts.map(({ entry, position }) => [entry.offset, position]),
    abandoned.size > 0 && [...tree.early, ...tree.boundaries].map((node) => predecessor(tree, node)?.index),
  ]);
  const known = progresses.get(tree);
  const before: Progress =
    known?.basis === basis
      ? known
      : {
          growing: queued.get(0)?.map(({ entry }) => entry) ?? [],
          rewound: [],
          nodesDone: 0,
          branchOf: new Map(),
          basis,
        };
  const { branchOf, growing } = before;
  const rewound = before.rewound.map(({ position, entries }) => ({ position, entries: entries.slice() }));

  for (const node of tree.nodes.slice(before.nodesDone)) {
    let branch = branchOf.size === 0 ? undefined : branchOf.get(predecessor(tree, node));
    if (branch === undefined && abandoned.has(node))
      branch = rewound.push({ position: growing.length, entries: [] }) - 1;
    if (branch !== undefined) branchOf.set(node, branch);
    const list = (branch === undefined ? null : rewound[branch]?.entries) ?? growing;
    for (const item of node.items) list.push(item);
    if (queued.size > 0) for (const { entry } of queued.get(node.index + 1) ?? []) list.push(entry);
  }
  progresses.set(tree, { growing, rewound, nodesDone: tree.nodes.length, branchOf, basis });
  return { growing, length: growing.length, rewound };
}

/** A compaction starts a new root, but the history runs on through it. */
function predecessor(tree: Tree, node: TreeNode): TreeNode | null {
  return node.parent ?? (node.head.kind === 'boundary' ? (tree.byId.get(node.head.ref) ?? null) : null);
}

function abandonedPrompts(tree: Tree, context: Entry[]): Set<TreeNode> {
  const abandoned = new Set<TreeNode>();
  const latestPromptUnder = new Map<TreeNode | number, TreeNode>();
  for (const node of tree.rivals.flat()) {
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
