import { literalPattern } from '../../contract/words.ts';

export function Marked({ text, terms }: { text: string; terms: string[] }) {
  if (terms.length === 0) return text;
  const { source, flags } = literalPattern(terms.toSorted((a, b) => b.length - a.length));
  return text
    .split(new RegExp(`(${source})`, flags))
    .map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
