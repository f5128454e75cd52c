const IS_MAC = navigator.userAgent.includes('Macintosh');
const GLYPHS: Record<string, string> = {
  Up: '↑',
  Down: '↓',
  CmdOrCtrl: 'Ctrl',
  ...(IS_MAC && { CmdOrCtrl: '⌘', Shift: '⇧', Alt: '⌥' }),
};

/** A key press in Electron's accelerator syntax. */
export function acceleratorOf({ key, metaKey, ctrlKey, shiftKey, altKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '');
  return [(IS_MAC ? metaKey : ctrlKey) && 'CmdOrCtrl', altKey && 'Alt', shiftKey && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

export function keysLabel(accelerator: string | undefined): string | undefined {
  return accelerator
    ?.split('+')
    .map((part) => GLYPHS[part] ?? part)
    .join(IS_MAC ? '' : '+');
}
