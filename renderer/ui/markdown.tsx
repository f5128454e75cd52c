import '../../contract/styles/markdown.css';
import { memo, useState } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { count } from '../../contract/words.ts';
import { LinkButton } from './button.tsx';
import { Code } from './code.tsx';

const PLUGINS = [remarkGfm];
const FIRST_PARTS = 8;
/** Text is parsed in parts of about this size, so a streaming reply parses only its last part again. */
const PART_CHARACTERS = 1500;
/** Parsing takes far more than linear time on some texts, so a longer unbroken one is shown as it is. */
const MAX_PARSED_CHARACTERS = 30_000;

const COMPONENTS: Components = {
  a: ({ href = '', children }) =>
    /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <span>{children}</span>
    ),
  // Fetching it would tell its host that the session was opened.
  img: ({ alt, src }) => <span className="muted">[image: {alt || src}]</span>,
  input: ({ checked }) => (
    <span role="img" aria-label={checked ? 'Done' : 'To do'}>
      {checked ? '☑' : '☐'}
    </span>
  ),
  pre({ node }) {
    const [code] = node?.children ?? [];
    const [text] = code?.type === 'element' ? code.children : [];
    const language = code?.type === 'element' ? String(code.properties.className ?? '').replace('language-', '') : '';
    return <Code text={text?.type === 'text' ? text.value : ''} language={language} />;
  },
};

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
  text.length > MAX_PARSED_CHARACTERS || /^[\s>]{200}|(?:[>*+-] ?){200}/m.test(text) ? (
    <Code text={text} />
  ) : (
    <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  ),
);

export function Markdown({ text, whole = false }: { text: string; whole?: boolean }) {
  const [isExpanded, setExpanded] = useState(false);
  const parts = splitParts(text);
  const shown = whole || isExpanded ? parts : parts.slice(0, FIRST_PARTS);
  return (
    <div className="markdown">
      {shown.map((part, index) => (
        <Part key={index} text={part} />
      ))}
      {shown.length < parts.length && (
        <LinkButton onClick={() => setExpanded(true)}>
          Show {count(text.length - shown.join('').length, 'more character')}
        </LinkButton>
      )}
    </div>
  );
}
