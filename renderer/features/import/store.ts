import { create } from 'zustand';
import { pathUnder } from '../../../contract/paths.ts';
import type { ImportStatus, LibraryOverview } from '../../../contract/views/import.ts';
import { call, onConnect, onEvent } from '../../client/engine.ts';

const REFRESH_MS = 600;

export const useOverview = create<LibraryOverview | null>(() => null);

let timer: ReturnType<typeof setTimeout> | undefined;

function load(): void {
  timer = undefined;
  // If this fails so does the session list, which says why.
  call('import.overview', {}).then(
    (overview) =>
      JSON.stringify(overview) === JSON.stringify(useOverview.getState()) || useOverview.setState(overview, true),
    () => {},
  );
}

onConnect(load);
onEvent('import.status', ({ status }) => {
  const overview = useOverview.getState();
  // Progress alone waits for the next refresh.
  const isNews = ({ phase, problems }: ImportStatus): boolean =>
    phase !== status.phase || problems.join() !== status.problems.join();
  if (overview && isNews(overview.status)) useOverview.setState({ ...overview, status }, true);
  timer ??= setTimeout(load, REFRESH_MS);
});

/** Returns a function that writes a path from `~`. */
export function useHomePath(): (path: string) => string {
  const home = useOverview((overview) => overview?.userHome);
  return (path) => {
    const rest = home === undefined ? null : pathUnder(home, path);
    return rest === null ? path : `~/${rest}`;
  };
}
