import './introduction.css';
import { call } from '../../client/engine.ts';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useHomePath, useOverview } from './store.ts';

async function dismiss(startAtLogin: boolean): Promise<void> {
  if (startAtLogin) await call('settings.setStartsAtLogin', { on: true });
  await call('settings.dismissIntroduction', {});
  useOverview.setState(await call('import.overview', {}), true);
}

export function Introduction() {
  const path = useOverview((overview) => (overview?.isFirstRun ? overview.libraryPath : null));
  const homePath = useHomePath();
  if (path === null) return null;
  return (
    <div className="introduction stack">
      <p>
        Reprise keeps a full copy of every session, secrets included, in <code>{homePath(path)}</code>. It can only keep
        what it sees before Claude Code’s sweep.
      </p>
      <div className="line wraps">
        <Button onClick={() => attempt(dismiss(true))}>Start at login</Button>
        <Button tone="quiet" onClick={() => attempt(dismiss(false))}>
          Not now
        </Button>
      </div>
    </div>
  );
}
