import { create } from 'zustand';
import type { Session } from '../../../contract/views/session.ts';
import { focusOn } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { attempt, showToast } from '../../ui/toasts.tsx';

const useRenaming = create<{ key: number | null }>(() => ({ key: null }));
/** Writing a name loads the Agent SDK, which takes long enough for the old one to be seen again. */
const useUnwritten = create<Record<number, string | undefined>>(() => ({}));

export function startRenaming({ key }: Session): void {
  useRenaming.setState({ key });
}

export async function rename({ key }: Session, wanted: string): Promise<void> {
  useUnwritten.setState({ [key]: wanted });
  const name = await call('sessions.rename', { session: key, name: wanted }).finally(() =>
    useUnwritten.setState((names) => (names[key] === wanted ? { [key]: undefined } : names)),
  );
  if (name.startsWith(`${wanted}-`))
    showToast({ text: `A running session is called “${wanted}”, so this one is “${name}”.` });
}

export function SessionTitle({ session }: { session: Session }) {
  const isRenaming = useRenaming(({ key }) => key === session.key);
  const title = useUnwritten((names) => names[session.key]) ?? session.title;

  function finish(text: string): void {
    if (useRenaming.getState().key === null) return;
    useRenaming.setState({ key: null });
    if (text.trim() !== '' && text !== title) attempt(rename(session, text.trim()));
  }

  return (
    <h1>
      {isRenaming ? (
        <input
          className="input"
          aria-label="Session name"
          autoFocus
          defaultValue={title}
          onFocus={(event) => event.target.select()}
          onBlur={(event) => finish(event.target.value)}
          onKeyDown={(event) => {
            const { key, currentTarget, nativeEvent } = event;
            if (nativeEvent.isComposing || (key !== 'Enter' && key !== 'Escape')) return;
            // Otherwise Esc would also interrupt Claude.
            event.preventDefault();
            finish(key === 'Enter' ? currentTarget.value : '');
            focusOn('sessions');
          }}
        />
      ) : (
        <button type="button" className="clip" title="Rename" onClick={() => startRenaming(session)}>
          {title}
        </button>
      )}
    </h1>
  );
}
