import { create } from 'zustand';
import { messageOf } from '../../../contract/errors.ts';
import type { Output } from '../../../contract/operations.ts';
import type { Place } from '../../../contract/operations/projects.ts';
import { CHANGE_PART, directoriesOf, newestFirst } from '../../../contract/sessions.ts';
import type { Session } from '../../../contract/views/session.ts';
import { useNavigation } from '../../app/navigation.ts';
import { call, onConnect, onEvent } from '../../client/engine.ts';
import { useOverview } from '../import/store.ts';

interface Sessions {
  /** Newest first. */
  sessions: Map<number, Session>;
  /** For the list: the same, but left as it is for a while when only the newest sessions grow. */
  listed: Session[];
  /** The few that were forked from another, or follow one. */
  linked: Session[];
  /** For counting: empty until all are loaded, and left as it is when sessions only grow. */
  counted: Session[];
  places: Map<string, Place>;
  /** Until then, `sessions` holds only the newest. */
  isLoaded: boolean;
  /** Why the library could not be opened. */
  failure: string | null;
}

/** Every list is worked out again when `sessions` changes, which is not worth doing for each line that is imported. */
const PAUSE_MS = 400;
const BULK_PAUSE_MS = 1500;
const DRAWING_MS = 100;
/** How far the list's order and headings may lag behind its newest sessions, which would otherwise keep changing places. */
const LAG_MS = 60_000;

export const useSessions = create<Sessions>(() => ({
  sessions: new Map(),
  listed: [],
  linked: [],
  counted: [],
  places: new Map(),
  isLoaded: false,
  failure: null,
}));

/** Changes that have not reached `useSessions` yet. */
const changed = new Map<number, Session>();
const listedListeners = new Set<() => void>();
let pause: ReturnType<typeof setTimeout> | undefined;
let lag: typeof pause;

function indexed(unordered: Session[]): Pick<Sessions, 'sessions' | 'listed' | 'linked'> {
  const list = unordered.toSorted(newestFirst);
  const sessions = new Map<number, Session>();
  const linked: Session[] = [];
  for (const session of list) {
    sessions.set(session.key, session);
    if (session.parentId !== null || session.follows !== null) linked.push(session);
  }
  return { sessions, listed: list, linked };
}

async function load(): Promise<void> {
  const found = new Map<number, Session>();
  // Parts and changes come through one port, so whichever came last is right.
  const stop = onEvent('sessions.changed', ({ sessions, removed }) => {
    for (const session of sessions) found.set(session.key, session);
    for (const key of removed) found.delete(key);
  });
  try {
    if (useSessions.getState().sessions.size === 0) await showNewest();
    for (let afterKey: number | null = 0; afterKey !== null;) {
      const part: Output<'sessions.part'> = await call('sessions.part', { afterKey });
      for (const session of part.sessions) found.set(session.key, session);
      afterKey = part.next;
    }
    const places = await fetchPlaces();
    changed.clear();
    // Copied in the list's order, they lie in that order in memory, which makes each pass over them several times as fast.
    const counted = [...found.values()].toSorted(newestFirst).map((session) => ({ ...session }));
    useSessions.setState({ ...indexed(counted), counted, places, isLoaded: true, failure: null });
  } catch (error) {
    useSessions.setState({ failure: messageOf(error) });
  } finally {
    stop();
  }
}

/** They are left out unless they make the top of the list as it will be. */
async function showNewest(): Promise<void> {
  const newest = await call('sessions.recent', {});
  const { sort, current } = useNavigation.getState();
  const fits = sort === 'lastActivity' && (current === null || newest.some(({ key }) => key === current));
  if (!fits || newest.length === 0) return;
  useSessions.setState(indexed(newest));
  // With few cores, the engine's work on the rest would hold up drawing these.
  await new Promise((resolve) => requestIdleCallback(resolve, { timeout: DRAWING_MS }));
}

/** The same map as before if nothing changed, or if the engine does not answer. */
async function fetchPlaces(): Promise<Map<string, Place>> {
  const found = await call('projects.places', {}).catch(() => null);
  const { places } = useSessions.getState();
  const isNews = found !== null && JSON.stringify(found) !== JSON.stringify([...places.values()]);
  return isNews ? new Map(found.map((place) => [place.directory, place])) : places;
}

async function refreshPlaces(): Promise<void> {
  const places = await fetchPlaces();
  if (places !== useSessions.getState().places) useSessions.setState({ places });
}

function relist(): void {
  lag = undefined;
  useSessions.setState(({ sessions }) => indexed([...sessions.values()]));
}

function applyWaiting(removed: number[] = []): void {
  clearTimeout(pause);
  pause = undefined;
  const { sessions, listed, places, counted, isLoaded } = useSessions.getState();
  const areOnlyGrown = removed.length === 0 && changed.values().every(hasOnlyGrown);
  const lately = (listed[0]?.lastActivity ?? Infinity) - LAG_MS;
  const isNearTop = ({ key, lastActivity }: Session): boolean =>
    Math.min(lastActivity, sessions.get(key)?.lastActivity ?? 0) >= lately;
  if (areOnlyGrown && changed.values().every(isNearTop)) {
    const grown = new Map(sessions);
    for (const [key, session] of changed) grown.set(key, session);
    changed.clear();
    lag ??= setTimeout(relist, LAG_MS);
    return useSessions.setState({ sessions: grown });
  }
  const all: Session[] = [];
  const outdated = new Set([...changed.keys(), ...removed]);
  for (const key of removed) changed.delete(key);
  for (const [key, session] of sessions) if (!outdated.has(key)) all.push(session);
  for (const session of changed.values()) all.push(session);
  useSessions.setState({ ...indexed(all), counted: isLoaded && !areOnlyGrown ? all : counted });
  const isUnplaced = (session: Session): boolean => directoriesOf(session).some((each) => !places.has(each));
  if (changed.values().some(isUnplaced)) void refreshPlaces();
  changed.clear();
}

/** Whether only more of its transcript was imported, as against something that the user just did to it. */
function hasOnlyGrown(session: Session): boolean {
  const { key, bytes, lastActivity, lastPrompt, contextTokens } = session;
  const before = useSessions.getState().sessions.get(key);
  return JSON.stringify(session) === JSON.stringify({ ...before, bytes, lastActivity, lastPrompt, contextTokens });
}

/** Previews add rows, so they wait no longer than the list's length calls for. */
function bulkPause([first]: Session[], length: number): number {
  return useSessions.getState().sessions.has(first?.key ?? 0) ? BULK_PAUSE_MS : length / 20;
}

/** Runs once the list is loaded, and again after each restart of the engine. For calls that should not hold it up. */
export function onListed(listener: () => void): void {
  listedListeners.add(listener);
}

onConnect(() => void load().then(() => listedListeners.forEach((listener) => listener())));
onEvent('sessions.changed', ({ sessions, removed }) => {
  const { length } = useSessions.getState().listed;
  const isImporting = useOverview.getState()?.status.phase === 'importing' || sessions[0]?.imported === false;
  const isBulk = sessions.length > 1 && length > 0 && isImporting;
  const canWait = removed.length === 0 && (isBulk || sessions.length === CHANGE_PART || sessions.every(hasOnlyGrown));
  for (const session of sessions) changed.set(session.key, session);
  if (canWait) pause ??= setTimeout(applyWaiting, isBulk ? bulkPause(sessions, length) : PAUSE_MS);
  else applyWaiting(removed);
});
window.addEventListener('focus', () => void refreshPlaces());

export const useSession = (key: number | null | undefined): Session | undefined =>
  useSessions(({ sessions }) => sessions.get(key ?? 0));

export function placeOf(directory: string | null, places = useSessions.getState().places): Place {
  const path = directory ?? '';
  return places.get(path) ?? { directory: path, worktree: path, repository: path, exists: true };
}

const sessionsOf = (keys: number[]): Session[] => keys.flatMap((key) => useSessions.getState().sessions.get(key) ?? []);

/** The two that are on screen in place of the list and the reader, if they are. */
export function comparedSessions(): Session[] | null {
  const found = sessionsOf(useNavigation.getState().comparing ?? []);
  return found.length === 2 ? found : null;
}

/** None while a comparison hides it. */
export function currentSession(): Session | undefined {
  return comparedSessions() ? undefined : sessionsOf([useNavigation.getState().current ?? 0])[0];
}

export function selectedSessions(): Session[] {
  return comparedSessions() ? [] : sessionsOf(useNavigation.getState().selection);
}

/** Another session of the same store, by its id. */
export function findRelative(
  { sessions }: Sessions,
  { store }: Session,
  id: string | null | undefined,
): Session | undefined {
  return id ? sessions.values().find((other) => other.id === id && other.store === store) : undefined;
}

/** Whether there is anything to say yet: the library has sessions, or the store has been looked at and has none. */
export function useIsReady(): boolean {
  const isIdle = useOverview((overview) => overview?.status.phase === 'idle');
  return useSessions(({ isLoaded, sessions }) => isLoaded && (isIdle || sessions.size > 0));
}
