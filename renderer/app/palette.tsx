import { useState } from 'react';
import { type CommandId, commandList } from '../../contract/commands.ts';
import { baseName } from '../../contract/paths.ts';
import { useSessions } from '../features/sessions/store.ts';
import { closeDialog, Dialog } from '../ui/dialog.tsx';
import { type Suggestion, useSuggestions } from '../ui/suggestions.tsx';
import { keysLabel } from './accelerators.ts';
import { openSession } from './navigation.ts';

const SESSIONS_SHOWN = 12;

export function Palette({ run }: { run: (command: CommandId) => void }) {
  const [text, setText] = useState('');
  const sessions = useSessions((state) => state.sessions);
  const words = text.toLowerCase().split(' ');
  const matches = (label: string): boolean => words.every((word) => label.toLowerCase().includes(word));
  const then = (act: () => void) => (): void => {
    closeDialog();
    act();
  };
  const choices: Suggestion[] = [
    ...commandList
      .filter(({ id, label }) => id !== 'palette' && matches(label))
      .map(({ id, label, keys }) => ({
        text: label,
        hint: keys && <kbd>{keysLabel(keys)}</kbd>,
        choose: then(() => run(id)),
      })),
    ...(text === '' ? [] : [...sessions.values()])
      .filter(({ title, id }) => matches(title) || id === text.trim())
      .slice(0, SESSIONS_SHOWN)
      .map(({ key, title, cwd }) => ({ text: title, hint: baseName(cwd ?? ''), choose: then(() => openSession(key)) })),
  ];
  const { list, inputProps, handleKey, isOpen } = useSuggestions(choices, text, 'palette');
  return (
    <Dialog title="Command palette">
      <input
        className="input"
        role="combobox"
        aria-expanded={isOpen}
        aria-label="Command or session"
        placeholder="Type a command or a session’s name"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => event.key !== 'Escape' && handleKey(event)}
        {...inputProps}
      />
      {list || <p className="muted">Nothing matches.</p>}
    </Dialog>
  );
}
