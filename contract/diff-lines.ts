import type { Hunk } from './views/conversation.ts';

export interface DiffLine {
  look: '' | 'added' | 'removed' | 'gap';
  sign: string;
  text: string;
  oldNumber?: number;
  newNumber?: number;
}

/** The lines of a diff as the window and the HTML export draw them. */
export function numberLines(hunks: Hunk[]): DiffLine[] {
  return hunks.flatMap(({ oldStart, newStart, lines }, index) => {
    let [oldNumber, newNumber] = [oldStart, newStart];
    const numbered = lines.map((line): DiffLine => {
      const text = line.slice(1);
      if (line.startsWith('+')) return { look: 'added', sign: '+', text, newNumber: newNumber++ };
      if (line.startsWith('-')) return { look: 'removed', sign: '−', text, oldNumber: oldNumber++ };
      return line.startsWith('\\')
        ? { look: 'gap', sign: '', text }
        : { look: '', sign: '', text, oldNumber: oldNumber++, newNumber: newNumber++ };
    });
    return index === 0 ? numbered : [{ look: 'gap', sign: '', text: '⋯' }, ...numbered];
  });
}
