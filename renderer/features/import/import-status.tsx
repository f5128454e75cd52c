import { count } from '../../../contract/words.ts';
import { call } from '../../client/engine.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { bytes } from '../../ui/format.ts';
import { Fault } from '../../ui/states.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useOverview } from './store.ts';

export function ImportStatus() {
  const overview = useOverview();
  if (overview === null) return null;
  const { phase, doneBytes, totalBytes, problems } = overview.status;
  if (overview.isSample)
    return <LinkButton onClick={() => attempt(call('import.showSample', { on: false }))}>Leave the sample</LinkButton>;
  if (problems.length > 0)
    return (
      <button type="button" className="bad" onClick={() => openDialog(<Problems problems={problems} />)}>
        {count(problems.length, 'import problem')}
      </button>
    );
  if (phase !== 'importing') return <span>{phase === 'idle' ? `${bytes(overview.keptBytes)} kept` : 'Checking…'}</span>;
  return (
    <div className="stack tight">
      Importing {bytes(totalBytes)}…
      <progress aria-label="Import" value={doneBytes} max={totalBytes} />
    </div>
  );
}

function Problems({ problems }: { problems: string[] }) {
  return (
    <Dialog title="Import problems" size="wide" action={{ label: 'Try again', run: () => call('import.catchUp', {}) }}>
      <p>What the library already holds is safe. Reprise tries again by itself within minutes.</p>
      {problems.map((problem) => (
        <Fault key={problem}>{problem}</Fault>
      ))}
    </Dialog>
  );
}
