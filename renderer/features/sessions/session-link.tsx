import type { Session } from '../../../contract/views/session.ts';
import { openSession } from '../../app/navigation.ts';
import { LinkButton } from '../../ui/button.tsx';
import { findRelative, useSessions } from './store.ts';

export function SessionLink({ from, id }: { from: Session; id: string }) {
  const other = useSessions((state) => findRelative(state, from, id));
  return other ? (
    <LinkButton onClick={() => openSession(other.key)}>{other.title}</LinkButton>
  ) : (
    <span>a session that is not in the library</span>
  );
}
