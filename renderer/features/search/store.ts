import { create } from 'zustand';
import type { Hit } from '../../../contract/operations/search.ts';
import { focusOn, openSession } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { revealSpot, useReader } from '../reader/store.ts';

export const useSearch = create<{ text: string }>(() => ({ text: '' }));

export async function openHit({ session, spot }: Hit, terms: string[]): Promise<void> {
  openSession(session);
  useReader.setState({ terms });
  if (spot) await revealSpot(session, spot);
}

/** As in the CLI: one match for an id, name or title opens it, and anything else leaves the search filled in. Returns whether one opened. */
export async function openByHandle(handle: string): Promise<boolean> {
  const [only, ...others] = handle === '' ? [] : await call('sessions.resolve', { ref: handle });
  const opens = only !== undefined && others.length === 0;
  if (opens) openSession(only.key);
  useSearch.setState({ text: opens ? '' : handle });
  focusOn(opens || handle !== '' ? 'sessions' : 'search');
  return opens;
}

useSearch.subscribe(({ text }) => text === '' && useReader.setState({ terms: [] }));
