/** Whether a key pressed on this target belongs to a field. */
export function isTypingIn(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('input, textarea, select');
}
