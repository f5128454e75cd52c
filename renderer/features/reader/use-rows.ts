import { useEffect, useState } from 'react';
import { messageOf } from '../../../contract/errors.ts';
import type { Row } from '../../../contract/views/conversation.ts';
import { call } from '../../client/engine.ts';

export interface Rows {
  /** Null until the first page arrives. */
  total: number | null;
  /** By index: those near the view, and the last ones. */
  rows: Map<number, Row>;
  error?: string;
}

const PAGE = 25;

/** Keeps the rows around `range` loaded. When `version` changes they are fetched again, and stay on screen meanwhile. */
export function useRows(
  session: number,
  proseOnly: boolean,
  range: [first: number, last: number] | null,
  version: unknown,
): Rows {
  const [loaded, setLoaded] = useState<Rows>({ total: null, rows: new Map() });
  const from = range && Math.max(0, (Math.floor(range[0] / PAGE) - 1) * PAGE);
  const to = range && (Math.ceil(range[1] / PAGE) + 1) * PAGE;
  useEffect(() => {
    let wanted = true;
    const thread = { session, proseOnly };
    const around =
      from === null || to === null ? [] : [call('reader.rows', { ...thread, from, count: Math.min(500, to - from) })];
    Promise.all([...around, call('reader.rows', { ...thread, count: PAGE })]).then(
      (pages) =>
        wanted &&
        setLoaded((before) => {
          const rows = new Map<number, Row>();
          for (const page of pages)
            for (const [offset, row] of page.rows.entries())
              rows.set(page.from + offset, sameOr(before.rows.get(page.from + offset), row));
          return { total: pages.at(-1)?.total ?? 0, rows };
        }),
      (error) => wanted && setLoaded((before) => ({ ...before, error: messageOf(error) })),
    );
    return () => void (wanted = false);
  }, [session, proseOnly, from, to, version]);
  return loaded;
}

/** Keeping the same object spares drawing the row again. Only a tool's row changes under its key. */
function sameOr(before: Row | undefined, row: Row): Row {
  const isSame =
    before?.key === row.key &&
    before.inContext === row.inContext &&
    (row.kind === 'tool' || row.kind === 'rewound' ? JSON.stringify(before) === JSON.stringify(row) : true);
  return isSame ? before : row;
}
