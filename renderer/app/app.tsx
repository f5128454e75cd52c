import './app.css';
import { CircleAlert, MessageSquare } from 'lucide-react';
import { CompareView } from '../features/forks/compare-view.tsx';
import { Welcome } from '../features/import/welcome.tsx';
import { Sidebar } from '../features/projects/sidebar.tsx';
import { useIsReady, useSession, useSessions } from '../features/sessions/store.ts';
import { DialogHost } from '../ui/dialog.tsx';
import { MenuHost } from '../ui/menu.tsx';
import { Busy, Empty } from '../ui/states.tsx';
import { ToastHost } from '../ui/toasts.tsx';
import { keysLabel } from './accelerators.ts';
import { ErrorBoundary } from './error-boundary.tsx';
import { ListPane } from './list-pane.tsx';
import { useNavigation } from './navigation.ts';
import { SessionPane } from './session-pane.tsx';

export function App() {
  return (
    <>
      <ErrorBoundary>
        <Workspace />
        <DialogHost />
      </ErrorBoundary>
      <MenuHost />
      <ToastHost />
    </>
  );
}

function Workspace() {
  const isEmpty = useSessions((state) => state.sessions.size === 0);
  const failure = useSessions((state) => state.failure);
  const comparing = useNavigation((state) => state.comparing);
  const left = useSession(comparing?.[0]);
  const right = useSession(comparing?.[1]);
  const isReady = useIsReady();
  if (left && right) return <CompareView sessions={[left, right]} />;
  if (failure !== null || (isReady && isEmpty)) {
    return (
      <main className="alone">
        <h1 className="unseen">Reprise</h1>
        {failure === null ? (
          <Welcome />
        ) : (
          <Empty icon={CircleAlert} title="The library could not be opened">
            <p role="alert">{failure}</p>
          </Empty>
        )}
      </main>
    );
  }
  return (
    <div className="workspace">
      <Sidebar />
      <ListPane />
      {isReady || !isEmpty ? <OpenSession /> : <Loading />}
    </div>
  );
}

function OpenSession() {
  const session = useSession(useNavigation((state) => state.current));
  return (
    <ErrorBoundary key={session?.key}>
      {session ? (
        <SessionPane session={session} />
      ) : (
        <main className="alone">
          <h1 className="unseen">Reprise</h1>
          <Empty icon={MessageSquare} title="Choose a session">
            <p>
              <kbd>/</kbd> searches everything, and <kbd>{keysLabel('CmdOrCtrl+K')}</kbd> lists every command.
            </p>
          </Empty>
        </main>
      )}
    </ErrorBoundary>
  );
}

function Loading() {
  return (
    <main className="alone">
      <h1 className="unseen">Reprise</h1>
      <div className="empty if-slow">
        <Busy>Looking for sessions…</Busy>
      </div>
    </main>
  );
}
