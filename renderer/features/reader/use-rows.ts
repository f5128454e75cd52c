import { useEffect, useState } from 'react';
import { messageOf } from '../../../contract/errors.ts';
import type { Row, RowPage } from '../../../contract/views/conversation.ts';
import { call, onConnect, onEvent } from '../../client/engine.ts';
import { oneAtATime } from '../../client/one-at-a-time.ts';
import { opensAtEnd } from './use-place.ts';

export interface Rows {
  /** Null until the first page arrives. */
  total: number | null;
  /** By index: those near the view, and the last ones. */
  rows: Map<number, Row>;
  /** These are a long session's last rows, shown while the rest loads. Their indexes will change. */
  isEnding?: boolean;
  error?: string;
}

const PAGE = 25;

/** Keeps the rows around `range` loaded. When the session changes they are fetched again, and stay on screen meanwhile. */
export function useRows(session: number, proseOnly: boolean, range: [first: number, last: number] | null): Rows {
  const [loaded, setLoaded] = useState<Rows>({ total: null, rows: new Map() });
  const from = range && Math.max(0, (Math.floor(range[0] / PAGE) - 1) * PAGE);
  const to = range && (Math.ceil(range[1] / PAGE) + 1) * PAGE;
  useEffect(() => {
    const state = { isWanted: true, wantsEnding: from === null && opensAtEnd(session) };
    const thread = { session, proseOnly };

    async function fetchPages(): Promise<void> {
      const pages = await Promise.all([
        ...(from === null || to === null
          ? []
          : [call('reader.rows', { ...thread, from, count: Math.min(500, to - from) })]),
        call('reader.rows', { ...thread, count: PAGE }),
      ]);
      if (state.isWanted) setLoaded((before) => withPages(before, pages));
    }

    async function fetchEnding(): Promise<void> {
      const page = await call('reader.ending', { ...thread, count: PAGE });
      if (!page.isWhole) refresh();
      if (state.isWanted) setLoaded((before) => ({ ...withPages(before, [page]), isEnding: !page.isWhole }));
    }

    const refresh = oneAtATime(async () => {
      if (!state.isWanted) return;
      const fetch = state.wantsEnding ? fetchEnding : fetchPages;
      state.wantsEnding = false;
      await fetch().catch((error) => state.isWanted && setLoaded((before) => ({ ...before, error: messageOf(error) })));
    });

    const stops = [
      onEvent('sessions.changed', ({ sessions }) => sessions.some(({ key }) => key === session) && refresh()),
      onConnect(refresh),
    ];
    refresh();
    return () => {
      state.isWanted = false;
      for (const stop of stops) stop();
    };
  }, [session, proseOnly, from, to]);
  return loaded;
}

function withPages(before: Rows, pages: RowPage[]): Rows {
  const rows = new Map<number, Row>();
  for (const page of pages)
    for (const [offset, row] of page.rows.entries())
      rows.set(page.from + offset, sameOr(before.rows.get(page.from + offset), row));
  return { total: pages.at(-1)?.total ?? 0, rows };
}

/** Keeping the same object spares drawing the row again. Only a tool's row changes under its key. */
function sameOr(before: Row | undefined, row: Row): Row {
  const isSame =
    before?.key === row.key &&
    before.inContext === row.inContext &&
    (row.kind === 'tool' || row.kind === 'rewound' ? JSON.stringify(before) === JSON.stringify(row) : true);
  return isSame ? before : row;
}
