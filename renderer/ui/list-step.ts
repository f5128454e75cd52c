import type { KeyboardEvent } from 'react';

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, Home: -Infinity, End: Infinity };

/** With one of these held, a key is a shortcut of the window, and not the list's. */
export const hasModifier = ({ altKey, ctrlKey, metaKey }: KeyboardEvent): boolean => altKey || ctrlKey || metaKey;

/** Where a key moves to in a list of `length` items; null if it is not a key that moves. */
export function stepInList(key: string, at: number, length: number): number | null {
  const step = STEPS[key];
  return step === undefined ? null : Math.max(0, Math.min(length - 1, at + step));
}
