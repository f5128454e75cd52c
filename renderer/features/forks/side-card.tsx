import type { Scorecard } from '../../../contract/views/forks.ts';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { focusOn, openSession } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { Button } from '../../ui/button.tsx';
import { LineChanges } from '../../ui/code.tsx';
import { duration, tokens } from '../../ui/format.ts';
import { Busy, Fault } from '../../ui/states.tsx';
import { attempt, showToast } from '../../ui/toasts.tsx';
import { PermissionForm } from '../continue/permission-form.tsx';
import { isWorking, useLive } from '../continue/store.ts';
import { useSessions } from '../sessions/store.ts';

/** Archives the other side, and the other forks from the same point. Their common parent stays. */
async function keep(session: Session, rival: Session): Promise<void> {
  const isSibling = (other: Session): boolean =>
    session.parentId !== null &&
    other.parentId === session.parentId &&
    other.forkAt === session.forkAt &&
    other.store === session.store;
  const others = [...useSessions.getState().sessions.values()].filter(
    (other) => other.key !== session.key && !other.archived && (other.key === rival.key || isSibling(other)),
  );
  const sessions = others.map(({ key }) => key);
  const branch = await call('forks.commitWork', { session: session.key });
  await call('organise.archive', { sessions, on: true });
  openSession(session.key);
  showToast({
    text: `Kept “${session.title}”, and archived ${count(sessions.length, 'other')}.${branch ? ` Its work is on the git branch ${branch}.` : ''}`,
    undo: () => call('organise.archive', { sessions, on: false }),
  });
}

export function SideCard({
  side,
  session,
  rival,
  score,
}: {
  side: 'a' | 'b';
  session: Session;
  rival: Session;
  score: Scorecard;
}) {
  const live = useLive(({ states }) => states.get(session.key));
  const { lastCommand, strayChanges } = score;
  const streaming = live?.rows.findLast(({ kind }) => kind === 'reply');
  function carryOn(): void {
    openSession(session.key);
    focusOn('composer');
  }
  return (
    <section className={`card stack tight ${side}`} aria-label={`Side ${side.toUpperCase()}`}>
      <div className="line wraps">
        <h2 className="side-name clip">
          {side.toUpperCase()} {session.title}
        </h2>
        <Button onClick={carryOn}>Continue</Button>
        <Button disabled={isWorking(live)} onClick={() => attempt(keep(session, rival))}>
          Keep this one
        </Button>
      </div>
      <p className="muted small">
        {count(score.turns, 'turn')} · {count(score.files, 'file')} <LineChanges {...score} /> · {tokens(score.tokens)}{' '}
        tokens · {duration(score.workingMs)} · {count(score.failedTools, 'failed tool')}
        {lastCommand && lastCommand.exitCode !== null && (
          <span title={lastCommand.command}>
            {' '}
            · last command{' '}
            <span className={lastCommand.exitCode === 0 ? 'good' : 'bad'}>exit {lastCommand.exitCode}</span>
          </span>
        )}
      </p>
      {isWorking(live) && (
        <Busy>
          <span className="clip">{streaming && 'text' in streaming ? streaming.text.slice(-80) : 'Working…'}</span>
        </Busy>
      )}
      {live?.requests[0] && (
        <PermissionForm
          key={live.requests[0].id}
          session={session}
          request={live.requests[0]}
          waiting={live.requests.length}
        />
      )}
      <Fault>{live?.problem?.message}</Fault>
      {strayChanges.length > 0 && (
        <Fault>
          While the forks ran, {count(strayChanges.length, 'file')} changed in the original folder:{' '}
          {strayChanges.slice(0, 5).join(', ')}
        </Fault>
      )}
    </section>
  );
}
