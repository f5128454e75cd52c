import { create } from 'zustand';
import type { Hit } from '../../../contract/operations/search.ts';
import { focusOn, openSession } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { revealSpot, useReader } from '../reader/store.ts';

const MENTIONS_SEARCHED = 50;

export const useSearch = create<{ text: string }>(() => ({ text: '' }));

/** A hit on a file names no message, so it opens at the last tool call or result that names the file. */
async function spotOf(hit: Hit): Promise<Hit['spot']> {
  const { touch } = hit;
  if (hit.spot || !touch) return hit.spot;
  const request = { text: touch.path, within: hit.session, limit: MENTIONS_SEARCHED, channel: 'touch' };
  return (await call('search.query', request))?.hits.findLast(({ source }) => source === 'tool')?.spot ?? null;
}

export async function openHit(hit: Hit, terms: string[]): Promise<void> {
  openSession(hit.session);
  useReader.setState({ terms });
  const spot = await spotOf(hit);
  if (spot) await revealSpot(hit.session, spot);
}

/** Searches for itself, since the results on screen can still be those of the keystroke before. */
export async function openBestHit(text: string): Promise<void> {
  if ((await openByHandle(text)) || text === '') return;
  const found = await call('search.query', { text, limit: 1, onePerSession: true, channel: 'best' });
  if (found?.hits[0]) await openHit(found.hits[0], found.terms);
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
