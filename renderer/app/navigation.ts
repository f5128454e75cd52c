import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Shelf = 'all' | 'running' | 'pinned' | 'library' | 'archived';
export type Scope = { kind: Shelf } | { kind: 'repository' | 'worktree'; path: string };
export type PanelTab = 'files' | 'forks' | 'context' | 'details';

interface Navigation {
  scope: Scope;
  branch: string | null;
  sort: 'lastActivity' | 'createdAt' | 'bytes';
  showHidden: boolean;
  /** The open session. */
  current: number | null;
  /** What pinning, tagging and the like apply to. It includes the open session. */
  selection: number[];
  past: number[];
  future: number[];
  panel: PanelTab;
  /** Null until the user decides, and then the window's width does. */
  panelOpen: boolean | null;
  proseOnly: boolean;
  /** The two sessions being compared, in place of the list and the reader. */
  comparing: [number, number] | null;
}

const REMEMBERED_STEPS = 100;

export const useNavigation = create<Navigation>()(
  persist(
    (): Navigation => ({
      scope: { kind: 'all' },
      branch: null,
      sort: 'lastActivity',
      showHidden: false,
      current: null,
      selection: [],
      past: [],
      future: [],
      panel: 'files',
      panelOpen: null,
      proseOnly: false,
      comparing: null,
    }),
    { name: 'navigation', partialize: (state) => ({ ...state, comparing: null }) },
  ),
);

export const navigate = useNavigation.setState;

export function openSession(key: number): void {
  navigate(({ current, past, future }) => {
    const trail =
      current === null || current === key
        ? { past, future }
        : { past: [...past, current].slice(-REMEMBERED_STEPS), future: [] };
    return { current: key, selection: [key], comparing: null, ...trail };
  });
}

export function stepHistory(direction: 'past' | 'future'): void {
  navigate((state) => {
    const key = state[direction].at(-1);
    const opposite = direction === 'past' ? 'future' : 'past';
    if (state.comparing || key === undefined) return { comparing: null };
    return {
      current: key,
      selection: [key],
      [direction]: state[direction].slice(0, -1),
      [opposite]: [...state[opposite], state.current ?? key],
    };
  });
}

export const setScope = (scope: Scope): void => void navigate({ scope, branch: null });
export const showPanel = (panel: PanelTab): void => void navigate({ panel, panelOpen: true });
export const isPanelOpen = ({ panelOpen }: Pick<Navigation, 'panelOpen'>): boolean =>
  panelOpen ?? window.innerWidth >= 1340;

export function focusOn(id: 'search' | 'sessions' | 'composer' | 'find'): void {
  const element = document.getElementById(id);
  element?.focus();
  // The element may be about to be rendered, or replaced by another session's.
  requestAnimationFrame(() => {
    if (!element?.isConnected || document.activeElement === document.body) document.getElementById(id)?.focus();
  });
}

export function composeIn(session: number): void {
  openSession(session);
  focusOn('composer');
}
