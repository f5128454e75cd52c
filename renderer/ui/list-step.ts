import type { KeyboardEvent } from 'react';

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

/** How far a key moves in a list: 0 for a key that does not. */
export const stepOf = (key: string): number => STEPS[key] ?? 0;

/** With one of these held, a key is a shortcut of the window, and not the list's. */
export const hasModifier = ({ altKey, ctrlKey, metaKey }: KeyboardEvent): boolean => altKey || ctrlKey || metaKey;
