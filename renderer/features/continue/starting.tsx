import { useState } from 'react';
import { baseName } from '../../../contract/paths.ts';
import type { Session } from '../../../contract/views/session.ts';
import { expectArrival } from '../../app/late-arrival.ts';
import { composeIn } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { Select } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useHomePath } from '../import/store.ts';
import { currentSession, placeOf, useSessions } from '../sessions/store.ts';

/** In the folder of the session `beside`, or in one that the user picks. */
export async function startSession(beside?: number): Promise<Session | null> {
  const arrive = expectArrival();
  const session = await call('continue.start', { beside });
  if (session) arrive('The new session is ready.', () => composeIn(session.key));
  return session;
}

export function NewSessionDialog() {
  const homePath = useHomePath();
  const sessions = useSessions((state) => state.sessions);
  const recent = [currentSession() ?? [], [...sessions.values()]].flat();
  const byFolder = Map.groupBy(recent, ({ cwd }) => cwd);
  const folders = [...byFolder.keys()].flatMap((cwd) => (cwd && placeOf(cwd).exists ? cwd : []));
  const options = [
    ...folders.map((cwd) => [cwd, `${baseName(cwd)}  —  ${homePath(cwd)}`] as const),
    ['', 'Another folder…'] as const,
  ];
  const [folder, setFolder] = useState(options[0]?.[0] ?? '');
  return (
    <Dialog title="New session" action={{ label: 'Start', run: () => startSession(byFolder.get(folder)?.[0]?.key) }}>
      <Select className="input" label="Project" value={folder} options={options} onChange={setFolder} />
    </Dialog>
  );
}
