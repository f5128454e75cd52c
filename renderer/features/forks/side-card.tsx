import type { Scorecard } from '../../../contract/views/forks.ts';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { composeIn } from '../../app/navigation.ts';
import { Button } from '../../ui/button.tsx';
import { LineChanges } from '../../ui/code.tsx';
import { duration, tokens } from '../../ui/format.ts';
import { Busy, Fault } from '../../ui/states.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { PendingRequest } from '../continue/permission-form.tsx';
import { isWorking, useLive } from '../continue/store.ts';
import { keepSide } from './keep-side.ts';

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
  const { lastCommand, strayChanges, leftOut } = score;
  const streaming = live?.rows.findLast(({ kind }) => kind === 'reply');
  return (
    <section className={`card stack tight ${side}`} aria-label={`Side ${side.toUpperCase()}`}>
      <div className="line wraps">
        <h2 className="side-name line" title={session.title}>
          <span className="side-letter">{side.toUpperCase()}</span> <span className="clip">{session.title}</span>
        </h2>
        <div className="line">
          <Button onClick={() => composeIn(session.key)}>Continue</Button>
          <Button
            title="Archives the other side, and the other forks from the same point"
            disabled={isWorking(live)}
            onClick={() => attempt(keepSide(session, rival, leftOut))}
          >
            Keep this one
          </Button>
        </div>
      </div>
      <p className="muted small">
        {count(score.turns, 'turn')} · {count(score.files, 'file')} <LineChanges {...score} /> · {tokens(score.tokens)}{' '}
        tokens · {duration(score.workingMs)}
        {score.failedTools > 0 && ` · ${count(score.failedTools, 'failed tool')}`}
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
      <PendingRequest session={session} />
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
