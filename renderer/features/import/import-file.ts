import { count } from '../../../contract/words.ts';
import { openSession } from '../../app/navigation.ts';
import { call, onEvent } from '../../client/engine.ts';
import { attempt, showToast } from '../../ui/toasts.tsx';

function showImported([first, ...rest]: number[]): void {
  if (first === undefined) return;
  openSession(first);
  showToast({ text: `Imported ${count(rest.length + 1, 'session')}.` });
}

export function importChosenFile(): void {
  attempt(call('import.chooseFile', {}).then(showImported));
}

onEvent('import.dropped', ({ sessions, error }) =>
  error === null ? showImported(sessions) : showToast({ text: error, isFault: true }),
);
