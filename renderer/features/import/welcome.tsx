import { Library } from 'lucide-react';
import { call } from '../../client/engine.ts';
import { Button } from '../../ui/button.tsx';
import { Empty, Fault } from '../../ui/states.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { startSession } from '../continue/starting.tsx';
import { useHomePath, useOverview } from './store.ts';

export function Welcome() {
  const overview = useOverview();
  const homePath = useHomePath();
  if (!overview) return null;
  return (
    <Empty icon={Library} title="No sessions yet">
      {overview.stores.map(({ id, path, exists }) => (
        <p key={id}>
          Reprise looked in <code>{homePath(`${path}/projects`)}</code>
          {exists ? '' : ', which does not exist yet'}.
        </p>
      ))}
      <p>
        Sessions appear here as soon as Claude Code writes them. Reprise keeps its own copy in{' '}
        <code>{homePath(overview.libraryPath)}</code>, so they outlast Claude Code’s 30-day sweep.
      </p>
      <Fault>{overview.status.problems.join('\n')}</Fault>
      <div className="line wraps">
        <Button tone="primary" onClick={() => attempt(call('import.showSample', { on: !overview.isSample }))}>
          {overview.isSample ? 'Leave the sample library' : 'Explore a sample library'}
        </Button>
        <Button onClick={() => attempt(startSession())}>Start a session…</Button>
        <Button onClick={() => attempt(call('settings.addStore', {}))}>Add a store…</Button>
      </div>
    </Empty>
  );
}
