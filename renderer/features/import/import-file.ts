import { count } from '../../../contract/words.ts';
import { expectArrival } from '../../app/late-arrival.ts';
import { openSession } from '../../app/navigation.ts';
import { call, onEvent } from '../../client/engine.ts';
import { attempt, showToast } from '../../ui/toasts.tsx';

let arrive = expectArrival();
// The page is not told of the drop itself.
window.addEventListener('dragenter', () => (arrive = expectArrival()));

function showImported([first, ...rest]: number[]): void {
  const text = `Imported ${count(rest.length + 1, 'session')}.`;
  if (first !== undefined && arrive(text, () => openSession(first))) showToast({ text });
}

export function importChosenFile(): void {
  arrive = expectArrival();
  attempt(call('import.chooseFile', {}).then(showImported));
}

onEvent('import.dropped', ({ sessions, error }) =>
  error === null ? showImported(sessions) : showToast({ text: error, isFault: true }),
);
