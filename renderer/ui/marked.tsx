import { literalPattern } from '../../contract/words.ts';

/** Marks the terms in a text: all of them, or the first `most`. */
export function Marked({ text, terms, most }: { text: string; terms: string[]; most?: number }) {
  if (terms.length === 0) return text;
  const { source, flags } = literalPattern(terms.toSorted((a, b) => b.length - a.length));
  const parts = text.split(new RegExp(`(${source})`, flags), most && 2 * most);
  return [
    ...parts.map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part)),
    text.slice(parts.join('').length),
  ];
}
