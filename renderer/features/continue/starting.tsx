import { useState } from 'react';
import { baseName } from '../../../contract/paths.ts';
import type { Session } from '../../../contract/views/session.ts';
import { focusOn, openSession } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { Select } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useHomePath } from '../import/store.ts';
import { currentSession, placeOf, useSessions } from '../sessions/store.ts';

/** In the folder of the session `beside`, or in one that the user picks. */
export async function startSession(beside?: number): Promise<Session | null> {
  const session = await call('continue.start', { beside });
  if (session) openSession(session.key);
  focusOn('composer');
  return session;
}

export function NewSessionDialog() {
  const homePath = useHomePath();
  const sessions = useSessions((state) => state.sessions);
  const recent = [currentSession() ?? [], [...sessions.values()]].flat();
  const folders = [...Map.groupBy(recent, ({ cwd }) => cwd ?? '')].filter(([cwd]) => cwd !== '' && placeOf(cwd).exists);
  const options = [
    ...folders.map(([cwd, [latest]]) => [`${latest?.key}`, `${baseName(cwd)}  —  ${homePath(cwd)}`] as const),
    ['', 'Another folder…'] as const,
  ];
  const [beside, setBeside] = useState(options[0]?.[0] ?? '');
  return (
    <Dialog title="New session" action={{ label: 'Start', run: () => startSession(Number(beside) || undefined) }}>
      <Select className="input" label="Project" value={beside} options={options} onChange={setBeside} />
    </Dialog>
  );
}
