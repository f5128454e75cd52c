import './sidebar.css';
import {
  Activity,
  Archive,
  Folder,
  FolderX,
  GitBranch,
  Layers,
  Library,
  type LucideIcon,
  Pin,
  Plus,
  Settings,
} from 'lucide-react';
import { memo, type MouseEvent, useDeferredValue } from 'react';
import type { ProjectLevel } from '../../../contract/operations/organise.ts';
import type { Place } from '../../../contract/operations/projects.ts';
import type { Session } from '../../../contract/views/session.ts';
import { type Scope, setScope, type Shelf, useNavigation } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { IconButton } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { openMenu } from '../../ui/menu.tsx';
import { attempt, showToast } from '../../ui/toasts.tsx';
import { NewSessionDialog } from '../continue/starting.tsx';
import { useDrivenSessions } from '../continue/store.ts';
import { ExportDialog } from '../export/export-dialog.tsx';
import { ImportStatus } from '../import/import-status.tsx';
import { ForgetDialog } from '../organise/forget-dialog.tsx';
import { useSearch } from '../search/store.ts';
import { isInScope, isListed } from '../sessions/list-model.ts';
import { placeOf, useSessions } from '../sessions/store.ts';
import { SettingsDialog } from '../settings/settings-dialog.tsx';
import { groupProjects, type Project } from './project-model.ts';

const SHELVES: [Shelf, string, LucideIcon][] = [
  ['all', 'All sessions', Layers],
  ['running', 'Running', Activity],
  ['pinned', 'Pinned', Pin],
  ['library', 'Only in library', Library],
  ['archived', 'Archived', Archive],
];

export function Sidebar() {
  const places = useSessions((state) => state.places);
  // Counting every session can wait until the list and the reader are drawn.
  const all = useDeferredValue(useSessions((state) => state.counted));
  return (
    <nav className="sidebar" aria-label="Projects">
      <div className="sidebar-scroll">
        <Shelves sessions={all} places={places} />
        <div className="line sidebar-heading">
          <h2 className="caption grow">Projects</h2>
          <IconButton icon={Plus} label="New session" onClick={() => openDialog(<NewSessionDialog />)} />
        </div>
        <Projects sessions={all} places={places} />
      </div>
      <div className="sidebar-foot line muted small">
        <div className="grow">
          <ImportStatus />
        </div>
        <IconButton icon={Settings} label="Settings" onClick={() => openDialog(<SettingsDialog />)} />
      </div>
    </nav>
  );
}

interface Counted {
  sessions: Session[];
  places: Map<string, Place>;
}

const Shelves = memo(function Shelves({ sessions, places }: Counted) {
  const showHidden = useNavigation((state) => state.showHidden);
  const driven = useDrivenSessions();
  const shelves = SHELVES.map(([kind, label, icon]) => ({ kind, label, icon, count: 0 }));
  // In this order, since reaching a session costs more than testing it.
  for (const session of sessions)
    for (const shelf of shelves)
      if (isInScope(session, shelf, places, driven) && isListed(session, shelf.kind, showHidden)) shelf.count++;
  return shelves.map(({ kind, ...shelf }) => <Entry key={kind} scope={{ kind }} {...shelf} />);
});

const Projects = memo(function Projects({ sessions, places }: Counted) {
  const showHidden = useNavigation((state) => state.showHidden);
  const isCounted = (session: Session): boolean => !session.archived && isListed(session, 'repository', showHidden);
  const entry = ({ path, name, exists, sessions: own }: Project, kind: ProjectLevel) => (
    <ProjectEntry key={`${kind} ${path}`} {...{ kind, path, name, exists }} count={own.filter(isCounted).length} />
  );
  return groupProjects(sessions, places).flatMap((project) => [
    entry(project, 'repository'),
    ...project.worktrees.map((worktree) => entry(worktree, 'worktree')),
  ]);
});

interface ProjectProps extends Pick<Project, 'path' | 'name' | 'exists'> {
  kind: ProjectLevel;
  count: number;
}

const ProjectEntry = memo(function ProjectEntry(project: ProjectProps) {
  const { kind, path, name, exists, count } = project;
  return (
    <Entry
      scope={{ kind, path }}
      label={name}
      icon={!exists ? FolderX : kind === 'repository' ? Folder : GitBranch}
      title={exists ? path : `${path} (gone)`}
      count={count}
      onMenu={(event) => openProjectMenu(event, project)}
    />
  );
});

function openProjectMenu(event: MouseEvent, { name, path, kind }: ProjectProps): void {
  // Sessions that only added this directory belong elsewhere.
  const sessions = [...useSessions.getState().sessions.values()].filter(({ cwd }) => placeOf(cwd)[kind] === path);
  if (sessions.length === 0) return;
  const exclude = async (): Promise<void> => {
    await call('organise.exclude', { sessions: sessions.map(({ key }) => key), project: kind });
    showToast({ text: `Nothing more will be imported from ${name}. Settings can undo this.` });
  };
  openMenu(event, [
    [
      { label: 'Export Project…', run: () => openDialog(<ExportDialog sessions={sessions} />) },
      { label: 'Exclude from Import', run: () => attempt(exclude()) },
      {
        label: 'Forget Project…',
        run: () => openDialog(<ForgetDialog sessions={sessions} project={{ name, level: kind }} />),
      },
    ],
  ]);
}

interface EntryProps {
  scope: Scope;
  label: string;
  icon: LucideIcon;
  count: number;
  title?: string;
  onMenu?: (event: MouseEvent) => void;
}

function Entry({ scope, label, icon: Icon, count, title, onMenu }: EntryProps) {
  const isCurrent = useNavigation((state) => JSON.stringify(state.scope) === JSON.stringify(scope));
  function choose(): void {
    useSearch.setState({ text: '' });
    setScope(scope);
  }
  return (
    <button
      type="button"
      className={`sidebar-entry ${scope.kind}`}
      aria-current={isCurrent}
      title={title ?? label}
      onClick={choose}
      onContextMenu={onMenu}
    >
      <Icon />
      <span className="grow clip">{label}</span>
      {count > 0 && <span className="count">{count.toLocaleString('en')}</span>}
    </button>
  );
}
