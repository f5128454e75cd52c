import { type CommandId, type CommandSpec, commandSpecs } from '../../contract/commands.ts';
import type { Session } from '../../contract/views/session.ts';
import { call } from '../client/engine.ts';
import { ClearDialog, CompactDialog } from '../features/continue/context-dialogs.tsx';
import { copyCommand } from '../features/continue/copy-command.ts';
import { LaunchDialog } from '../features/continue/launch-dialog.tsx';
import { NewSessionDialog } from '../features/continue/starting.tsx';
import { ExportDialog } from '../features/export/export-dialog.tsx';
import { BranchDialog } from '../features/forks/branch-dialog.tsx';
import { ExploreDialog } from '../features/forks/explore-dialog.tsx';
import { importChosenFile } from '../features/import/import-file.ts';
import { ForgetDialog } from '../features/organise/forget-dialog.tsx';
import { TagDialog, toggleMark } from '../features/organise/marks.tsx';
import { useReader } from '../features/reader/store.ts';
import { startRenaming } from '../features/sessions/session-title.tsx';
import {
  comparedSessions,
  currentSession,
  placeOf,
  selectedSessions,
  useSessions,
} from '../features/sessions/store.ts';
import { DiagnosticsDialog } from '../features/settings/diagnostics-dialog.tsx';
import { SettingsDialog } from '../features/settings/settings-dialog.tsx';
import { FreshStartDialog } from '../features/staleness/fresh-start-dialog.tsx';
import { openDialog } from '../ui/dialog.tsx';
import type { MenuEntry } from '../ui/menu.tsx';
import { attempt } from '../ui/toasts.tsx';
import { keysLabel } from './accelerators.ts';
import { focusOn, isPanelOpen, navigate, setScope, showPanel, stepHistory } from './navigation.ts';
import { Palette } from './palette.tsx';
import { ShortcutSheet } from './shortcut-sheet.tsx';

function withSession(act: (session: Session) => void): () => void {
  return () => {
    const session = currentSession();
    if (session) act(session);
  };
}

const ACTIONS: Record<CommandId, () => void> = {
  newSession: () => openDialog(<NewSessionDialog />),
  importFile: importChosenFile,
  export() {
    const compared = comparedSessions();
    const sessions = compared ?? selectedSessions();
    if (sessions.length > 0) openDialog(<ExportDialog sessions={sessions} comparison={compared !== null} />);
  },
  backUp: () => openDialog(<ExportDialog sessions={[...useSessions.getState().sessions.values()]} format="bundle" />),
  explore: withSession((session) => openDialog(<ExploreDialog session={session} />)),
  compare() {
    const [left, right] = selectedSessions();
    if (left && right) navigate({ comparing: [left.key, right.key] });
    else showPanel('forks');
  },
  settings: () => openDialog(<SettingsDialog />),
  search() {
    navigate({ comparing: null });
    focusOn('search');
  },
  find() {
    if (!currentSession()) return focusOn('search');
    useReader.setState({ finding: true });
    focusOn('find');
  },
  compose: () => focusOn('composer'),
  terminal: withSession(({ key }) => attempt(call('continue.openTerminal', { session: key }))),
  copyCommand: withSession(copyCommand),
  launchOptions: withSession((session) => openDialog(<LaunchDialog session={session} />)),
  rename: withSession(startRenaming),
  branch: withSession((session) => openDialog(<BranchDialog session={session} />)),
  compact: withSession((session) => openDialog(<CompactDialog session={session} />)),
  clear: withSession((session) => openDialog(<ClearDialog session={session} />)),
  startFresh: withSession((session) => openDialog(<FreshStartDialog session={session} />)),
  pin: () => toggleMark('pinned', selectedSessions()),
  archive: () => toggleMark('archived', selectedSessions()),
  tag: withSession(() => openDialog(<TagDialog />)),
  forget: withSession(() => openDialog(<ForgetDialog sessions={selectedSessions()} />)),
  palette: () => openDialog(<Palette run={runCommand} />),
  proseOnly: () => navigate(({ proseOnly }) => ({ proseOnly: !proseOnly })),
  sidePanel: () => navigate((state) => ({ panelOpen: !isPanelOpen(state) })),
  hiddenSessions: () => navigate(({ showHidden }) => ({ showHidden: !showHidden })),
  back: () => stepHistory('past'),
  forward: () => stepHistory('future'),
  previousPrompt: () => useReader.getState().stepPrompt(-1),
  nextPrompt: () => useReader.getState().stepPrompt(1),
  allProjects: () => setScope({ kind: 'all' }),
  thisRepository: withSession(({ cwd }) => setScope({ kind: 'repository', path: placeOf(cwd).repository })),
  thisWorktree: withSession(({ cwd }) => setScope({ kind: 'worktree', path: placeOf(cwd).worktree })),
  thisBranch: withSession(({ gitBranch }) =>
    navigate(({ branch }) => ({ branch: branch === null ? gitBranch : null })),
  ),
  diagnostics: () => openDialog(<DiagnosticsDialog />),
  shortcuts: () => openDialog(<ShortcutSheet />),
};

export function runCommand(command: CommandId): void {
  ACTIONS[command]();
}

export function commandMenu(...groups: CommandId[][]): MenuEntry[][] {
  return groups.map((ids) =>
    ids.map((id) => {
      const { label, keys }: CommandSpec = commandSpecs[id];
      return { label, keys: keysLabel(keys), run: ACTIONS[id] };
    }),
  );
}
