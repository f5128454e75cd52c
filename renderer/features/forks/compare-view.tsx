import { ArrowLeft, Share } from 'lucide-react';
import { useDeferredValue, useState } from 'react';
import type { Sides } from '../../../contract/views/forks.ts';
import type { Session } from '../../../contract/views/session.ts';
import { navigate } from '../../app/navigation.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { Answer } from '../../ui/states.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { useLive } from '../continue/store.ts';
import { ExportDialog } from '../export/export-dialog.tsx';
import { CompareFiles } from './compare-files.tsx';
import { CompareTurns } from './compare-turns.tsx';
import { SideCard } from './side-card.tsx';
import { SidePicker } from './side-picker.tsx';

export function CompareView({ sessions }: { sessions: Sides<Session> }) {
  const [left, right] = sessions;
  const pair = { left: left.key, right: right.key };
  const phases = useLive(({ states }) => sessions.map(({ key }) => states.get(key)?.phase).join());
  const version = useDeferredValue(JSON.stringify([left, right, phases]));
  const comparison = useQuery('forks.compare', pair, version);
  const [tab, setTab] = useState<'conversation' | 'files'>('conversation');
  return (
    <div className="compare">
      <nav className="compare-family stack" aria-label="Forks">
        <div>
          <Button tone="quiet" onClick={() => navigate({ comparing: null })}>
            <ArrowLeft />
            Sessions
          </Button>
        </div>
        <SidePicker sessions={sessions} />
      </nav>
      <main className="compare-main">
        <div className="session-header line">
          <h1 className="grow">Compare</h1>
          <Button onClick={() => openDialog(<ExportDialog sessions={sessions} comparison />)}>
            <Share />
            Export comparison
          </Button>
        </div>
        <div className="compare-body">
          <Answer query={comparison} onlyCurrent>
            {({ scores, sharedTurns, differs }) => (
              <>
                <div className="sides cards">
                  <SideCard side="a" session={left} rival={right} score={scores[0]} />
                  <SideCard side="b" session={right} rival={left} score={scores[1]} />
                </div>
                <Tabs
                  label="Comparison"
                  tabs={[
                    ['conversation', 'Conversation'],
                    ['files', 'Files'],
                  ]}
                  selected={tab}
                  onSelect={setTab}
                />
                {tab === 'conversation' ? (
                  <CompareTurns sessions={sessions} sharedTurns={sharedTurns} differs={differs} version={version} />
                ) : (
                  <CompareFiles pair={pair} scores={scores} version={version} />
                )}
              </>
            )}
          </Answer>
        </div>
      </main>
    </div>
  );
}
