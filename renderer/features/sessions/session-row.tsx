import { GitFork, Pin } from 'lucide-react';
import type { MouseEvent } from 'react';
import { baseName } from '../../../contract/paths.ts';
import type { HiddenReason, Session } from '../../../contract/views/session.ts';
import { bytes, timeAgo } from '../../ui/format.ts';
import { isWorking, useLive } from '../continue/store.ts';
import type { ListItem } from './list-model.ts';

const HIDDEN_LABELS: Record<HiddenReason, string> = {
  programmatic: 'Scripted',
  loop: 'Loop',
  'commands-only': 'Commands only',
};

/** Has the browser note when the list is first painted. */
const TIMED = { elementtiming: 'session' };

interface SessionRowProps {
  item: ListItem;
  isSelected: boolean;
  isCollapsed: boolean;
  showsProject: boolean;
  staleFiles: number;
  onToggleForks: (open: boolean) => void;
  onClick: (event: MouseEvent) => void;
  onContextMenu: (event: MouseEvent) => void;
}

export function SessionRow({
  item: { session, origin, forks },
  isSelected,
  isCollapsed,
  showsProject,
  staleFiles,
  onToggleForks,
  ...handlers
}: SessionRowProps) {
  const { key, title, name, generatedTitle, lastPrompt, lastActivity, gitBranch, cwd, forkTurn, pullRequests } =
    session;
  const where = origin
    ? [forkTurn !== null && `from turn ${forkTurn}`]
    : [showsProject && baseName(cwd ?? ''), gitBranch];
  const pullRequest = pullRequests.at(-1)?.split('/').at(-1);
  const tags = new Set([...session.tags, ...(session.sdkTag ? [session.sdkTag] : [])]);
  return (
    <div
      id={`session-${key}`}
      className={`list-row ${origin ? 'nested' : ''}`}
      role="treeitem"
      aria-level={origin ? 2 : 1}
      aria-selected={isSelected}
      aria-expanded={forks > 0 ? !isCollapsed : undefined}
      {...handlers}
    >
      <div className="line top">
        <div className={`row-title grow ${name === null && generatedTitle === null ? 'long' : ''}`} {...TIMED}>
          {title}
        </div>
        {session.pinned && <Pin role="img" aria-label="Pinned" aria-hidden={false} />}
        {forks > 0 && (
          <span
            className="fork-count"
            title={isCollapsed ? 'Show forks' : 'Hide forks'}
            onClick={() => onToggleForks(isCollapsed)}
          >
            <GitFork />
            {forks}
          </span>
        )}
      </div>
      {lastPrompt && lastPrompt !== title && <div className="muted clip">{lastPrompt}</div>}
      <div className="row-facts">
        <span>{timeAgo(lastActivity)}</span>
        {where.some(Boolean) && <span className="clip">{where.filter(Boolean).join(' · ')}</span>}
        {session.started && <span>{bytes(session.bytes)}</span>}
        {pullRequest && <span>#{pullRequest}</span>}
      </div>
      <div className="row-marks">
        <Activity session={session} />
        {staleFiles > 0 && <span className="badge warn">{staleFiles} changed</span>}
        {!session.inStore && <span className="badge">Only in library</span>}
        {session.background && !session.running && <span className="badge">Background</span>}
        {session.hidden && <span className="badge">{HIDDEN_LABELS[session.hidden]}</span>}
        {[...tags].map((tag) => (
          <span key={tag} className="badge clip">
            #{tag}
          </span>
        ))}
      </div>
    </div>
  );
}

function Activity({ session: { key, running } }: { session: Session }) {
  const state = useLive(({ states }) => {
    const live = states.get(key);
    return live?.requests.length || live?.problem ? 'waiting' : isWorking(live) ? 'working' : null;
  });
  const label =
    state === 'waiting'
      ? 'Needs you'
      : state
        ? 'Working'
        : running && (running.background ? 'Running in the background' : 'Running in a terminal');
  return (
    label && (
      <span className={`activity ${state === 'waiting' ? 'warn' : 'good'}`}>
        <span className="dot" />
        {label}
      </span>
    )
  );
}
