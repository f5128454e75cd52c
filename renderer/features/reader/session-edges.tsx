import { useShallow } from 'zustand/shallow';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { SessionLink } from '../sessions/session-link.tsx';
import { useSessions } from '../sessions/store.ts';

export function SessionStart({ session }: { session: Session }) {
  const { follows, parentId, started, id } = session;
  return (
    <div className="edge">
      {parentId && (
        <p>
          Branched from <SessionLink from={session} id={parentId} />
        </p>
      )}
      {follows && (
        <p>
          {follows.how === 'clear' ? 'Started by clearing' : 'A fresh start after'}{' '}
          <SessionLink from={session} id={follows.id} />
        </p>
      )}
      {!started && (
        <p>
          Claude Code’s picker does not list sessions begun here. In a terminal, resume this one with{' '}
          <code>claude --resume {id}</code>
        </p>
      )}
    </div>
  );
}

export function SessionEnd({ session }: { session: Session }) {
  const { id, store, damagedLines } = session;
  const successors = useSessions(
    useShallow(({ linked }) => linked.filter((other) => other.follows?.id === id && other.store === store)),
  );
  return (
    <div className="edge">
      {damagedLines > 0 && (
        <p className="warn">
          {count(damagedLines, 'line')} of this transcript could not be read, being damaged or over 200 MB. The rest is
          shown, and every byte is kept.
        </p>
      )}
      {successors.map((next) => (
        <p key={next.key}>
          {next.follows?.how === 'clear' ? 'Cleared, and continued in' : 'Started fresh in'}{' '}
          <SessionLink from={session} id={next.id} />
        </p>
      ))}
    </div>
  );
}
