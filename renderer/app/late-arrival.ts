import { showToast } from '../ui/toasts.tsx';
import { useNavigation } from './navigation.ts';

let edits = 0;
window.addEventListener('input', () => edits++, { capture: true });

function whereabouts(): string {
  const { current, comparing } = useNavigation.getState();
  return JSON.stringify([current, comparing, edits]);
}

/**
 * Call before work that ends somewhere else. The function that it returns goes there, unless the user has moved on or
 * begun to type meanwhile: then it only offers to, in a toast with `news`. It returns whether it went.
 */
export function expectArrival(): (news: string, go: () => void) => boolean {
  const before = whereabouts();
  return (news, go) => {
    const hasStayed = whereabouts() === before;
    if (hasStayed) go();
    else showToast({ text: news, open: go });
    return hasStayed;
  };
}
