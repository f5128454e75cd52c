import './reader.css';
import { useMemo } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import { navigate, useNavigation } from '../../app/navigation.ts';
import { useIsWorking } from '../continue/store.ts';
import { ForksContext, useForksByRow } from '../forks/fork-marks.tsx';
import { FindBar } from '../search/find-bar.tsx';
import { RowScroller } from './row-scroller.tsx';
import { ThreadContext, useReader } from './store.ts';

export function Reader({ session, staleRows }: { session: Session; staleRows: Set<string> }) {
  const proseOnly = useNavigation((state) => state.proseOnly);
  const finding = useReader((state) => state.finding);
  const isLive = useIsWorking(session.key) || session.running !== null;
  const forks = useForksByRow(session);
  const thread = useMemo(() => ({ session, within: [], staleRows, isLive }), [session, staleRows, isLive]);
  return (
    <div className="reader">
      {finding && <FindBar session={session.key} />}
      {proseOnly && !finding && (
        <button type="button" className="prose-note" onClick={() => navigate({ proseOnly: false })}>
          Prose only · show everything
        </button>
      )}
      <ThreadContext value={thread}>
        <ForksContext value={forks}>
          <RowScroller key={String(proseOnly)} session={session} proseOnly={proseOnly} />
        </ForksContext>
      </ThreadContext>
    </div>
  );
}
