import { X } from 'lucide-react';
import { useState } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { call } from '../../client/engine.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { attempt, showToast } from '../../ui/toasts.tsx';
import { selectedSessions, useSessions } from '../sessions/store.ts';

const MARKS = {
  pinned: ['organise.pin', 'Pinned', 'Unpinned'],
  archived: ['organise.archive', 'Archived', 'Unarchived'],
} as const;

/** `targets` are only those that will change, so that undoing leaves the others as they were. */
async function applyWithUndo(
  verb: string,
  targets: Session[],
  on: boolean,
  apply: (sessions: number[], on: boolean) => Promise<void>,
): Promise<void> {
  const keys = targets.map(({ key }) => key);
  if (keys.length === 0) return;
  const done = apply(keys, on);
  showToast({ text: `${verb} ${count(keys.length, 'session')}.`, undo: () => done.then(() => apply(keys, !on)) });
  await done;
}

export function setMark(mark: keyof typeof MARKS, sessions: Session[], on: boolean): void {
  const [operation, set, unset] = MARKS[mark];
  attempt(
    applyWithUndo(
      on ? set : unset,
      sessions.filter((session) => session[mark] !== on),
      on,
      (keys, value) => call(operation, { sessions: keys, on: value }),
    ),
  );
}

export function toggleMark(mark: keyof typeof MARKS, sessions: Session[]): void {
  setMark(
    mark,
    sessions,
    sessions.some((session) => !session[mark]),
  );
}

export function TagDialog() {
  const all = useSessions((state) => state.sessions);
  const [text, setText] = useState('');
  const sessions = selectedSessions();
  const own = new Set(sessions.flatMap(({ tags }) => tags));
  const others = new Set([...all.values()].flatMap(({ tags }) => tags)).difference(own);
  const setTag = (tag: string, on: boolean): Promise<void> =>
    applyWithUndo(
      on ? 'Tagged' : 'Untagged',
      sessions.filter(({ tags }) => tags.includes(tag) !== on),
      on,
      (keys, value) => call('organise.tag', { sessions: keys, tag, on: value }),
    );
  return (
    <Dialog
      title={`Tag ${count(sessions.length, 'session')}`}
      action={{ label: 'Add tag', disabled: text.trim() === '', run: () => setTag(text.trim(), true) }}
    >
      <TextField label="Tag" maxLength={60} value={text} onChange={setText} />
      <div className="line wraps">
        {[...own].map((tag) => (
          <Button key={tag} aria-label={`Remove ${tag}`} onClick={() => attempt(setTag(tag, false))}>
            #{tag}
            <X />
          </Button>
        ))}
        {[...others].map((tag) => (
          <Button key={tag} tone="quiet" aria-label={`Add ${tag}`} onClick={() => attempt(setTag(tag, true))}>
            #{tag}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
