import '../../contract/styles/markdown.css';
import { createElement, memo, type ReactNode, useState } from 'react';
import { type MarkdownNode, parseMarkdown } from '../../contract/markdown.ts';
import { count } from '../../contract/words.ts';
import { LinkButton } from './button.tsx';
import { Code } from './code.tsx';

const FIRST_PARTS = 8;
const LAST_PARTS = 3;
/** Text is parsed in parts of about this size, so a streaming reply parses only its last part again. */
const PART_CHARACTERS = 1500;
/** A part is laid out in one piece, so a longer one is shown as it is, some lines at a time. */
const MAX_PART_CHARACTERS = 30_000;

function draw(node: MarkdownNode, key: number): ReactNode {
  if (typeof node === 'string') return node;
  if ('code' in node) return <Code key={key} text={node.code} language={node.language} />;
  const children = node.children.length === 0 ? undefined : node.children.map(draw);
  return createElement(node.tag, { key, ...node.attributes }, children);
}

/** Cuts only before a paragraph or heading that is outside any fence or list. */
function splitParts(text: string): string[] {
  const parts = [''];
  let fence = '';
  for (const line of text.split(/(?<=\n)/)) {
    const last = parts.at(-1) ?? '';
    const cuts =
      fence === '' && last.length > PART_CHARACTERS && last.endsWith('\n\n') && /^(#|\*\*|\p{L})/u.test(line);
    if (cuts) parts.push(line);
    else parts[parts.length - 1] = last + line;
    const marks = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (marks) fence = fence === '' ? marks : marks.startsWith(fence) ? '' : fence;
  }
  return parts;
}

const Part = memo(({ text }: { text: string }) =>
  text.length > MAX_PART_CHARACTERS ? <Code text={text} /> : parseMarkdown(text).map(draw),
);

/** Of a very long text the middle waits for a click. Its end is always shown, since that is where a reply concludes. */
export function Markdown({ text, whole = false }: { text: string; whole?: boolean }) {
  const [isExpanded, setExpanded] = useState(false);
  const parts = splitParts(text);
  const drawn = parts.map((part, index) => <Part key={index} text={part} />);
  const hidden = whole || isExpanded ? [] : parts.slice(FIRST_PARTS, -LAST_PARTS);
  const more = (
    <p key="more" className="markdown-more">
      <LinkButton onClick={() => setExpanded(true)}>Show {count(hidden.join('').length, 'more character')}</LinkButton>
    </p>
  );
  return (
    <div className="markdown">{hidden.length === 0 ? drawn : drawn.toSpliced(FIRST_PARTS, hidden.length, more)}</div>
  );
}
