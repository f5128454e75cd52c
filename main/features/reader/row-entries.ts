import { type Conversation, isShown } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import type { History } from '../../transcript/history.ts';

interface Listing extends History {
  rows: Entry[];
}

const PROSE = new Set(['prompt', 'reply', 'compaction']);
const NOTHING: Listing = { history: [], rewound: [], rows: [] };

/** The last listing of each history, by its first entry, which stays the same while a session grows. */
const listings = { all: new WeakMap<Entry, Listing>(), prose: new WeakMap<Entry, Listing>() };

/** The entry behind each row; a rewound branch has one row, its first entry's. Only what is new is read. */
export function listRowEntries(conversation: Conversation, { history, rewound }: History, proseOnly: boolean): Entry[] {
  const known = listings[proseOnly ? 'prose' : 'all'];
  const [first] = history;
  const earlier = first && known.get(first);
  const kept = earlier && onlyGrew(earlier, { history, rewound }) ? earlier : NOTHING;
  const added: Entry[] = [];
  const upcoming = rewound.slice(kept.rewound.length).toReversed();
  const addFolds = (position: number): void => {
    for (let fold = upcoming.at(-1); fold?.entries[0] && fold.position <= position; fold = upcoming.at(-1)) {
      added.push(fold.entries[0]);
      upcoming.pop();
    }
  };
  history.slice(kept.history.length).forEach((entry, index) => {
    if (upcoming.length > 0) addFolds(kept.history.length + index);
    const hasRow = isShown(entry) && !(entry.kind === 'tool_result' && conversation.partner(entry));
    if (proseOnly ? PROSE.has(entry.kind) : hasRow) added.push(entry);
  });
  addFolds(Infinity);
  const rows = kept.rows.concat(added);
  if (first) known.set(first, { history, rewound, rows });
  return rows;
}

function onlyGrew(before: History, { history, rewound }: History): boolean {
  return (
    before.rewound.length === rewound.length &&
    before.rewound.every(
      ({ position, entries }, index) =>
        position === rewound[index]?.position && entries[0] === rewound[index].entries[0],
    ) &&
    before.history.every((entry, index) => entry === history[index])
  );
}
