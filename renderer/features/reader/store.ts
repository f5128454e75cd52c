import { createContext } from 'react';
import { create } from 'zustand';
import type { Spot } from '../../../contract/operations/search.ts';
import type { Session } from '../../../contract/views/session.ts';
import { navigate } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';

interface ReaderState {
  /** The rows that are unfolded, by `rowId`. */
  unfolded: Set<string>;
  /** A row to scroll to: the keys that lead to it, outermost first. */
  target: { session: number; keys: string[] } | null;
  /** Highlighted wherever they are shown. */
  terms: string[];
  finding: boolean;
  /** Set by the open reader. */
  stepPrompt: (direction: -1 | 1) => void;
}

export const useReader = create<ReaderState>(() => ({
  unfolded: new Set(),
  target: null,
  terms: [],
  finding: false,
  stepPrompt: () => {},
}));

export interface ThreadInfo {
  session: Session;
  /** Keys of the subagent or rewound rows that this thread is inside. */
  within: string[];
  /** Keys of the rows whose file has changed since. */
  staleRows: Set<string>;
  /** A process has the session, so a call with no result is still running. */
  isLive: boolean;
}

export const ThreadContext = createContext<ThreadInfo | null>(null);

export const rowId = (session: number, keys: string[]): string => [session, ...keys].join('/');

export function setUnfolded(ids: string[], open: boolean): void {
  useReader.setState(({ unfolded }) => ({
    unfolded: open ? unfolded.union(new Set(ids)) : unfolded.difference(new Set(ids)),
  }));
}

export function revealRow(session: number, keys: string[]): void {
  setUnfolded(
    keys.map((_, index) => rowId(session, keys.slice(0, index + 1))),
    true,
  );
  navigate({ proseOnly: false });
  useReader.setState({ target: { session, keys } });
}

export async function revealSpot(session: number, spot: Spot): Promise<void> {
  const keys = await call('search.trail', { session, spot });
  if (keys.length > 0) revealRow(session, keys);
}
