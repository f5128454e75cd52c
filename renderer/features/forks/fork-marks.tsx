import { GitFork } from 'lucide-react';
import { createContext, use, useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Session } from '../../../contract/views/session.ts';
import { openSession } from '../../app/navigation.ts';
import { LinkButton } from '../../ui/button.tsx';
import { useSessions } from '../sessions/store.ts';

const NAMED = 4;

/** A session's forks, by the key of the row that each split off after. */
export const ForksContext = createContext(new Map<string | null, Session[]>());

export function useForksByRow({ id, store }: Session): Map<string | null, Session[]> {
  const forks = useSessions(
    useShallow(({ linked }) => linked.filter((other) => other.parentId === id && other.store === store)),
  );
  return useMemo(() => Map.groupBy(forks, ({ forkAt }) => forkAt), [forks]);
}

export function ForkMarks({ row }: { row: string }) {
  const forks = use(ForksContext).get(row);
  if (!forks) return null;
  return (
    <div className="fork-marks line wraps muted small">
      <GitFork />
      Forked here:
      {forks.slice(0, NAMED).map(({ key, title }) => (
        <LinkButton key={key} onClick={() => openSession(key)}>
          {title}
        </LinkButton>
      ))}
      {forks.length > NAMED && `and ${forks.length - NAMED} more`}
    </div>
  );
}
