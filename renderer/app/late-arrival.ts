import { showToast } from '../ui/toasts.tsx';
import { useNavigation } from './navigation.ts';

/** Goes to where some work has ended, or offers to in a toast with `news`. Returns whether it went. */
export type Arrive = (news: string, go: () => void) => boolean;

let edits = 0;
window.addEventListener('input', () => edits++, { capture: true });

/** Call before work that ends somewhere else. If the user moves on or types meanwhile, going there is only offered. */
export function expectArrival({ allowsTyping = false } = {}): Arrive {
  function whereabouts(): string {
    const { current, comparing } = useNavigation.getState();
    return JSON.stringify([current, comparing, allowsTyping || edits]);
  }
  const before = whereabouts();
  return (news, go) => {
    const hasStayed = whereabouts() === before;
    if (hasStayed) go();
    else showToast({ text: news, open: go });
    return hasStayed;
  };
}
