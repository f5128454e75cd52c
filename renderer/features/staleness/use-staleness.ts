import { useEffect, useMemo, useState } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import type { StalenessReport } from '../../../contract/views/staleness.ts';
import { call, onEvent } from '../../client/engine.ts';
import { useFocusCount } from '../../client/use-focus-count.ts';
import { useQuery } from '../../client/use-query.ts';

/** Rows that only scroll past are not checked. */
const SETTLE_MS = 200;
/** A live session changes many times a second, and its own edits are on disk before they are in its transcript. */
const LIVE_SETTLE_MS = 250;

/** The open session's files, kept up to date. `rows` are the keys of the outdated tool results. */
export function useStaleness(session: Session): { report: StalenessReport | undefined; rows: Set<string> } {
  const [settled, setSettled] = useState(session);
  const focusCount = useFocusCount();
  const version = useMemo(() => [settled, focusCount], [settled, focusCount]);
  const { value: report, refresh } = useQuery('staleness.check', { session: session.key, watch: true }, version);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(session), LIVE_SETTLE_MS);
    return () => clearTimeout(timer);
  }, [session]);
  useEffect(() => onEvent('staleness.changed', refresh), [refresh]);
  const keys = JSON.stringify(report?.files.flatMap((file) => file.rows) ?? []);
  return { report, rows: useMemo(() => new Set(JSON.parse(keys)), [keys]) };
}

/** How many files are stale in each of the sessions in view. */
export function useStaleBadges(sessions: Session[]): Map<number, number> {
  const [badges, setBadges] = useState(new Map<number, number>());
  const [changes, setChanges] = useState(0);
  const focusCount = useFocusCount();
  const wanted = JSON.stringify(
    sessions.filter(({ imported }) => imported).map(({ key, bytes, cwd }) => [key, bytes, cwd]),
  );
  useEffect(() => onEvent('staleness.changed', () => setChanges((count) => count + 1)), []);
  useEffect(() => {
    const keys: [number][] = JSON.parse(wanted);
    const timer = setTimeout(() => {
      // A badge that cannot be worked out is left off.
      call('staleness.badges', { sessions: keys.slice(0, 100).map(([key]) => key) }).then(
        (found) => setBadges((before) => new Map([...before, ...found])),
        () => {},
      );
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [wanted, changes, focusCount]);
  return badges;
}
