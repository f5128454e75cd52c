import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import type { Session } from '../../../contract/views/session.ts';
import { type Annotations, readAnnotations } from '../../library/annotations.ts';
import { ensureSessionKey } from '../../library/session-keys.ts';
import { defaultStore } from '../../system/locations.ts';
import { registerStore } from '../import/register-store.ts';
import type { Services } from '../services.ts';
import { renameSession } from '../sessions/rename.ts';

/** As in the CLI, there is no transcript until the first prompt. */
function createSession({ library, sessions }: Services, store: number, notes: Annotations): Session {
  const key = ensureSessionKey(library, store, randomUUID());
  sessions.annotate([key], () => ({ ...notes, createdAt: Date.now() }));
  return sessions.get(key);
}

export async function startSession(services: Services, beside: number | undefined): Promise<Session | null> {
  const neighbour = beside === undefined ? null : services.sessions.get(beside);
  if (neighbour?.cwd) return createSession(services, neighbour.store, { directory: neighbour.cwd });
  const folder = await services.desktop.chooseFolder('Start a session in');
  const store = registerStore(services.library, defaultStore(await services.shellEnv()));
  return folder === null ? null : createSession(services, store, { directory: realpathSync(folder) });
}

export function startAfter(services: Services, key: number, how: 'clear' | 'fresh', pendingName?: string): Session {
  const { store, id, cwd } = services.sessions.get(key);
  const { launch } = readAnnotations(services.library, key);
  return createSession(services, store, { directory: cwd ?? undefined, follows: { id, how }, launch, pendingName });
}

/** A name that the user set carries over, unless one is given here for the session being left. */
export async function clearSession(services: Services, key: number, name: string | undefined): Promise<Session> {
  const carried = name === undefined ? services.sessions.get(key).name : null;
  if (name !== undefined) await renameSession(services, key, name);
  return startAfter(services, key, 'clear', carried ?? undefined);
}
