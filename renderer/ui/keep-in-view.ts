/** A ref for the active item of a list. */
export function keepInView(element: Element | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
