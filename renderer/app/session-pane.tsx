import { X } from 'lucide-react';
import { useDeferredValue } from 'react';
import type { Session } from '../../contract/views/session.ts';
import { Composer } from '../features/continue/composer.tsx';
import { ContextPanel } from '../features/continue/context-panel.tsx';
import { ForksPanel } from '../features/forks/forks-panel.tsx';
import { PurgedBanner } from '../features/organise/purged-banner.tsx';
import { Reader } from '../features/reader/reader.tsx';
import { DetailsPanel } from '../features/sessions/details-panel.tsx';
import { FilesPanel } from '../features/staleness/files-panel.tsx';
import { useStaleness } from '../features/staleness/use-staleness.ts';
import { IconButton } from '../ui/button.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { isPanelOpen, navigate, showPanel, useNavigation } from './navigation.ts';
import { SessionHeader } from './session-header.tsx';

const TABS = [
  ['files', 'Files'],
  ['forks', 'Forks'],
  ['context', 'Context'],
  ['details', 'Details'],
] as const;

export function SessionPane({ session }: { session: Session }) {
  const panel = useNavigation((state) => (isPanelOpen(state) ? state.panel : null));
  // The conversation is drawn first.
  const isPanelDue = useDeferredValue(true, false);
  const body = isPanelDue ? panel : null;
  const staleness = useStaleness(session);
  return (
    <div className="session-area">
      <main className="session-pane">
        <SessionHeader session={session} />
        {session.purged && <PurgedBanner session={session} />}
        <Reader session={session} staleRows={staleness.rows} />
        <Composer session={session} report={staleness.report} />
      </main>
      {panel && (
        <aside className="side-panel" aria-label="Side panel">
          <div className="side-panel-head">
            <Tabs label="Side panel" tabs={TABS} selected={panel} onSelect={showPanel} />
            <IconButton icon={X} label="Hide the side panel" onClick={() => navigate({ panelOpen: false })} />
          </div>
          <div className="side-panel-body stack" role="tabpanel" aria-label={panel} tabIndex={0}>
            {body === 'files' && <FilesPanel session={session} version={staleness.report} />}
            {body === 'forks' && <ForksPanel session={session} />}
            {body === 'context' && <ContextPanel session={session} />}
            {body === 'details' && <DetailsPanel session={session} />}
          </div>
        </aside>
      )}
    </div>
  );
}
