export function count(number: number, noun: string, plural = `${noun}s`): string {
  // Intl takes 20 ms to start.
  return `${number < 1000 ? number : number.toLocaleString('en')} ${number === 1 ? noun : plural}`;
}

const NAMED = 5;

/** The first few names, and an ellipsis if there are more. */
export function firstFew(names: string[]): string {
  return names.slice(0, NAMED).join(', ') + (names.length > NAMED ? ', …' : '');
}

export function escapePattern(text: string): string {
  return text.replaceAll(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** Matches any of the texts as it is written, whatever its case. */
export function literalPattern(texts: string[], flags = ''): RegExp {
  return new RegExp(texts.map(escapePattern).join('|'), `iu${flags}`);
}
