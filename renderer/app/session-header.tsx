import { Ellipsis, GitFork, type LucideIcon, PanelRight, Share, Shrink, SquareTerminal } from 'lucide-react';
import type { CommandId } from '../../contract/commands.ts';
import { baseName } from '../../contract/paths.ts';
import type { Session } from '../../contract/views/session.ts';
import { ContextMeter } from '../features/continue/context-panel.tsx';
import { SessionTitle } from '../features/sessions/session-title.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { openMenu } from '../ui/menu.tsx';
import { commandMenu, runCommand } from './actions.tsx';
import { isPanelOpen, useNavigation } from './navigation.ts';

const BUTTONS: [CommandId, string, LucideIcon][] = [
  ['branch', 'Branch', GitFork],
  ['compact', 'Compact', Shrink],
  ['export', 'Export', Share],
  ['terminal', 'Terminal', SquareTerminal],
];
const MENU: CommandId[][] = [
  ['rename', 'pin', 'tag', 'archive'],
  ['explore', 'clear', 'startFresh', 'launchOptions', 'copyCommand'],
  ['find', 'proseOnly'],
  ['forget'],
];

export function SessionHeader({ session }: { session: Session }) {
  const panelOpen = useNavigation(isPanelOpen);
  return (
    <div className="session-header line">
      <div className="grow">
        <SessionTitle session={session} />
        <div className="line muted small">
          <span className="clip" title={session.cwd ?? undefined}>
            {[baseName(session.cwd ?? ''), session.gitBranch].filter(Boolean).join(' · ')}
          </span>
          <ContextMeter session={session} />
          {!session.inStore && <span className="badge">Only in library</span>}
        </div>
      </div>
      {BUTTONS.map(([command, label, Icon]) => (
        <Button
          key={command}
          aria-label={label}
          title={label}
          disabled={!session.started && command !== 'terminal'}
          onClick={() => runCommand(command)}
        >
          <Icon />
          <span className="roomy">{label}</span>
        </Button>
      ))}
      <IconButton
        icon={Ellipsis}
        label="More actions"
        aria-haspopup="menu"
        onClick={(event) => openMenu(event, commandMenu(...MENU))}
      />
      {!panelOpen && (
        <IconButton icon={PanelRight} label="Show the side panel" onClick={() => runCommand('sidePanel')} />
      )}
    </div>
  );
}
