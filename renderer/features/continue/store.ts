import { useMemo } from 'react';
import { create } from 'zustand';
import type { LiveState, PermissionMode } from '../../../contract/views/continue.ts';
import { call, onEvent } from '../../client/engine.ts';
import { onListed } from '../sessions/store.ts';

interface Live {
  states: Map<number, LiveState>;
  /** What the user picked for a session, or the CLI moved to. */
  modes: Map<number, PermissionMode>;
  models: Map<number, string>;
}

export const MODES: [PermissionMode, string][] = [
  ['default', 'Ask before edits'],
  ['acceptEdits', 'Accept edits'],
  ['plan', 'Plan only'],
  ['auto', 'Auto mode'],
  ['dontAsk', 'Deny unless allowed'],
];

export const useLive = create<Live>(() => ({ states: new Map(), modes: new Map(), models: new Map() }));

export const isWorking = (live: LiveState | undefined): boolean =>
  live !== undefined && live.phase !== 'idle' && live.phase !== 'closed';
export const useIsWorking = (session: number): boolean => useLive(({ states }) => isWorking(states.get(session)));

export function useDrivenSessions(): Set<number> {
  const keys = useLive(({ states }) =>
    JSON.stringify([...states.values()].filter(isWorking).map(({ session }) => session)),
  );
  return useMemo(() => new Set(JSON.parse(keys)), [keys]);
}

/** Streamed text waits here for the next frame. */
let streamed: { session: number; row: string; text: string }[] = [];

function drawStreamed(): void {
  const states = new Map(useLive.getState().states);
  for (const { session, row: key, text } of streamed) {
    const live = states.get(session);
    if (live)
      states.set(session, {
        ...live,
        rows: live.rows.map((row) => (row.key === key && 'text' in row ? { ...row, text: row.text + text } : row)),
      });
  }
  streamed = [];
  useLive.setState({ states });
}

onEvent('continue.text', (event) => {
  if (streamed.push(event) === 1) requestAnimationFrame(drawStreamed);
});
onEvent('continue.state', ({ live }) => {
  streamed = streamed.filter(({ session }) => session !== live.session);
  const { states, modes } = useLive.getState();
  const before = states.get(live.session);
  useLive.setState({
    states: new Map(states).set(live.session, live),
    modes: before?.mode === live.mode ? modes : new Map(modes).set(live.session, live.mode),
  });
});
onListed(() => {
  // If this fails so does the session list, which says why.
  call('continue.states', {}).then(
    (states) =>
      useLive.setState(({ modes }) => ({
        states: new Map(states.map((live) => [live.session, live])),
        modes: new Map([...modes, ...states.map(({ session, mode }) => [session, mode] as const)]),
      })),
    () => {},
  );
});
