import { create } from 'zustand';
import { messageOf } from '../../../contract/errors.ts';
import type { Place } from '../../../contract/operations/projects.ts';
import type { Session } from '../../../contract/views/session.ts';
import { useNavigation } from '../../app/navigation.ts';
import { call, onConnect, onEvent } from '../../client/engine.ts';

interface Sessions {
  sessions: Map<number, Session>;
  places: Map<string, Place>;
  isLoaded: boolean;
  /** Why the library could not be opened. */
  failure: string | null;
}

/** During an import, changes arrive faster than they are worth drawing. */
const BULK_PAUSE_MS = 300;
const BULK_CHANGES = 5;

export const useSessions = create<Sessions>(() => ({
  sessions: new Map(),
  places: new Map(),
  isLoaded: false,
  failure: null,
}));

const pending = new Map<number, Session | null>();
let pause: ReturnType<typeof setTimeout> | undefined;

async function load(): Promise<void> {
  try {
    const list = await call('sessions.list', {});
    pending.clear();
    useSessions.setState({
      sessions: new Map(list.map((session) => [session.key, session])),
      isLoaded: true,
      failure: null,
    });
    await loadPlaces();
  } catch (error) {
    useSessions.setState({ failure: messageOf(error) });
  }
}

async function loadPlaces(): Promise<void> {
  const places = await call('projects.places', {}).catch(() => null);
  const known = [...useSessions.getState().places.values()];
  if (places && JSON.stringify(places) !== JSON.stringify(known))
    useSessions.setState({ places: new Map(places.map((place) => [place.directory, place])) });
}

function applyPending(): void {
  const { sessions: before, places } = useSessions.getState();
  const sessions = new Map(before);
  for (const [key, session] of pending) {
    if (session) sessions.set(key, session);
    else sessions.delete(key);
  }
  const directories = [...pending.values()].flatMap((session) =>
    session ? [session.cwd ?? [], session.addedDirectories].flat() : [],
  );
  pause = pending.size > BULK_CHANGES ? setTimeout(applyPending, BULK_PAUSE_MS) : undefined;
  if (pending.size > 0) useSessions.setState({ sessions });
  pending.clear();
  if (directories.some((directory) => !places.has(directory))) void loadPlaces();
}

onConnect(() => void load());
onEvent('sessions.changed', ({ sessions, removed }) => {
  for (const session of sessions) pending.set(session.key, session);
  for (const key of removed) pending.set(key, null);
  if (
    pause !== undefined &&
    (sessions.length > 1 || removed.length > 0) &&
    !pending.has(useNavigation.getState().current ?? 0)
  )
    return;
  clearTimeout(pause);
  applyPending();
});
window.addEventListener('focus', () => void loadPlaces());

export function placeOf(directory: string | null, places = useSessions.getState().places): Place {
  const path = directory ?? '';
  return places.get(path) ?? { directory: path, worktree: path, repository: path, exists: true };
}

export function currentSession(): Session | undefined {
  return useSessions.getState().sessions.get(useNavigation.getState().current ?? 0);
}

export function selectedSessions(): Session[] {
  return useNavigation.getState().selection.flatMap((key) => useSessions.getState().sessions.get(key) ?? []);
}

/** Another session of the same store, by its id. */
export function findRelative(
  { sessions }: Sessions,
  { store }: Session,
  id: string | null | undefined,
): Session | undefined {
  return id ? sessions.values().find((other) => other.id === id && other.store === store) : undefined;
}
