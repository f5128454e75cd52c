import type { Entry } from './entry.ts';
import type { Tree } from './tree.ts';

interface Pairing {
  partners: Map<Entry, Entry>;
  /** Calls that have no result yet, by their id. */
  waiting: Map<number, Entry>;
  nodesDone: number;
}

const pairings = new WeakMap<Tree, Pairing>();

/** Each tool call with its result, and each result with its call. Of a tree that has grown, only the new lines are read. */
export function pairTools(tree: Tree): Map<Entry, Entry> {
  const pairing: Pairing = pairings.get(tree) ?? { partners: new Map(), waiting: new Map(), nodesDone: 0 };
  const { partners, waiting } = pairing;
  for (const { items } of tree.nodes.slice(pairing.nodesDone)) {
    for (const entry of items) {
      if (entry.kind === 'tool_use') waiting.set(entry.ref, entry);
      const call = entry.kind === 'tool_result' ? waiting.get(entry.ref) : undefined;
      if (call === undefined) continue;
      waiting.delete(entry.ref);
      partners.set(call, entry).set(entry, call);
    }
  }
  pairings.set(tree, { ...pairing, nodesDone: tree.nodes.length });
  return partners;
}
