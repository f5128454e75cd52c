import { useEffect, useEffectEvent } from 'react';
import type { Row } from '../../../contract/views/conversation.ts';
import { Busy } from '../../ui/states.tsx';
import { RowView } from '../reader/row-view.tsx';
import { isWorking, useLive } from './store.ts';

const PHASES: Record<string, string> = {
  starting: 'Starting Claude Code…',
  working: 'Working…',
  compacting: 'Compacting…',
};

interface LiveTailProps {
  session: number;
  /** The transcript's rows that are loaded, which always include its last ones. */
  stored: Map<number, Row>;
  proseOnly: boolean;
  onPrompt: () => void;
}

/** The part of a turn that the transcript does not hold yet. Each row goes in the same frame that its stored twin comes. */
export function LiveTail({ session, stored, proseOnly, onPrompt }: LiveTailProps) {
  const live = useLive(({ states }) => states.get(session));
  const uuids = new Set(stored.values().map(({ uuid }) => uuid));
  const rows = live?.rows.slice(live.rows.findLastIndex(({ uuid }) => uuid !== null && uuids.has(uuid)) + 1) ?? [];
  const sent = rows.findLast(({ kind }) => kind === 'prompt')?.key;
  const follow = useEffectEvent(onPrompt);
  useEffect(() => {
    if (sent) follow();
  }, [sent]);
  if (!live) return null;
  return (
    <>
      {rows
        .filter((row) => !(row.kind === 'thinking' && (proseOnly || row.text === '')))
        .map((row) => (
          <RowView key={row.key} row={row} />
        ))}
      {isWorking(live) && (
        <div className="live-status">
          <Busy>{live.requests.length > 0 ? 'Waiting for you' : PHASES[live.phase]}</Busy>
        </div>
      )}
    </>
  );
}
