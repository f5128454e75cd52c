import { useEffect, useState } from 'react';

/** Rises each time the window regains focus, when anything outside it may have changed. */
export function useFocusCount(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const raise = (): void => setCount((before) => before + 1);
    window.addEventListener('focus', raise);
    return () => window.removeEventListener('focus', raise);
  }, []);
  return count;
}
