import type { ForgetPreview } from './operations/organise.ts';
import { count } from './words.ts';

/** What forgetting this many sessions would leave no copy of. */
export function describeCopies({ lastCopies, partCopies }: Omit<ForgetPreview, 'forks'>, sessions: number): string {
  if (sessions === 1) {
    if (lastCopies > 0) return 'The library holds the last copy.';
    return partCopies > 0
      ? 'The library holds the last copy of part of it: Claude Code’s files have been cut, replaced or swept.'
      : 'Claude Code still has its own copy.';
  }
  const only = [
    ...(lastCopies > 0 ? [count(lastCopies, 'session')] : []),
    ...(partCopies > 0 ? [`parts of ${count(partCopies, lastCopies > 0 ? 'other' : 'session')}`] : []),
  ];
  return only.length > 0
    ? `The library holds the last copy of ${only.join(', and of ')}.`
    : 'Claude Code still has its own copies.';
}
