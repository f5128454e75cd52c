import { create } from 'zustand';
import { pathUnder } from '../../../contract/paths.ts';
import type { LibraryOverview } from '../../../contract/views/import.ts';
import { call, onConnect, onEvent } from '../../client/engine.ts';

const REFRESH_MS = 2000;

export const useOverview = create<LibraryOverview | null>(() => null);

let timer: ReturnType<typeof setTimeout> | undefined;

function load(): void {
  timer = undefined;
  // If this fails so does the session list, which says why.
  call('import.overview', {}).then(
    (overview) => useOverview.setState(overview, true),
    () => {},
  );
}

onConnect(load);
onEvent('import.status', ({ status }) => {
  const overview = useOverview.getState();
  if (overview && JSON.stringify(status) !== JSON.stringify(overview.status))
    useOverview.setState({ ...overview, status }, true);
  timer ??= setTimeout(load, status.phase === overview?.status.phase ? REFRESH_MS : 0);
});

/** Returns a function that writes a path from `~`. */
export function useHomePath(): (path: string) => string {
  const home = useOverview((overview) => overview?.userHome);
  return (path) => {
    const rest = home === undefined ? null : pathUnder(home, path);
    return rest === null ? path : `~/${rest}`;
  };
}
