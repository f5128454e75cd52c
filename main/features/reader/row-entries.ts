import { type Conversation, isShown } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import type { History } from '../../transcript/history.ts';

interface Listing {
  entriesDone: number;
  foldsDone: number;
  rows: Entry[];
}

const PROSE = new Set(['prompt', 'reply', 'compaction']);

const listings = { all: new WeakMap<object, Listing>(), prose: new WeakMap<object, Listing>() };

/** The entry behind each row; a rewound branch has one row, its first entry's. Only what is new is read, and it is added to the list that was returned before. */
export function listRowEntries(
  conversation: Conversation,
  { growing, length, rewound }: History,
  proseOnly: boolean,
): Entry[] {
  const known = listings[proseOnly ? 'prose' : 'all'];
  const latest = known.get(growing);
  const kept = latest && latest.entriesDone <= length ? latest : { entriesDone: 0, foldsDone: 0, rows: [] };
  const { rows }: Listing = kept;
  const upcoming = rewound.slice(kept.foldsDone).toReversed();
  const addFolds = (position: number): void => {
    for (let fold = upcoming.at(-1); fold?.entries[0] && fold.position <= position; fold = upcoming.at(-1)) {
      rows.push(fold.entries[0]);
      upcoming.pop();
    }
  };
  growing.slice(kept.entriesDone, length).forEach((entry, index) => {
    if (upcoming.length > 0) addFolds(kept.entriesDone + index);
    const hasRow = isShown(entry) && !(entry.kind === 'tool_result' && conversation.partner(entry));
    if (proseOnly ? PROSE.has(entry.kind) : hasRow) rows.push(entry);
  });
  addFolds(Infinity);
  known.set(growing, { entriesDone: length, foldsDone: rewound.length, rows });
  return rows;
}
