import type { Session } from '../../../contract/views/session.ts';
import { count, firstFew } from '../../../contract/words.ts';
import { expectArrival } from '../../app/late-arrival.ts';
import { openSession } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { showToast } from '../../ui/toasts.tsx';
import { useSessions } from '../sessions/store.ts';

/** Archives the other side, and the other forks from the same point. */
export async function keepSide(session: Session, rival: Session, leftOut: string[]): Promise<void> {
  const isSibling = (other: Session): boolean =>
    session.parentId !== null &&
    other.parentId === session.parentId &&
    other.forkAt === session.forkAt &&
    other.store === session.store;
  const others = [...useSessions.getState().sessions.values()].filter(
    (other) => other.key !== session.key && !other.archived && (other.key === rival.key || isSibling(other)),
  );
  const sessions = others.map(({ key }) => key);
  const arrive = expectArrival();
  const branch = await call('forks.commitWork', { session: session.key });
  await call('organise.archive', { sessions, on: true });
  arrive('Kept.', () => openSession(session.key));
  const archived = others.length === 1 ? `“${others[0]?.title}”` : count(others.length, 'other');
  const outcome = [
    `Kept “${session.title}”.`,
    others.length > 0 && `Archived ${archived}.`,
    branch && `The kept work is on the git branch ${branch}, ready to merge.`,
    leftOut.length > 0 && `Left for you to commit in its worktree: ${firstFew(leftOut)}.`,
  ];
  showToast({
    text: outcome.filter(Boolean).join(' '),
    undo: () => call('organise.archive', { sessions, on: false }),
  });
}
