import MarkdownIt, { type Token } from 'markdown-it';

export interface MarkdownElement {
  tag: string;
  attributes: Record<string, string | number>;
  children: MarkdownNode[];
}

/** Text, a block of code, or an element that is safe to show: it runs nothing, and fetches nothing. */
export type MarkdownNode = string | { code: string; language: string } | MarkdownElement;

const MAX_NESTING = 100;
const TASK = /^\[([ xX])\] /;

// A reference definition is never shown, and so would hide part of what was said.
const parser = new MarkdownIt({ linkify: true, maxNesting: MAX_NESTING }).disable('reference');
// `describe` decides which links stay links.
parser.validateLink = () => true;

export function parseMarkdown(text: string): MarkdownNode[] {
  const tokens = parser.parse(text, {});
  return tokens.some(isTooDeep) ? [{ code: text, language: '' }] : nest(tokens);
}

/** The parser drops blocks that are nested deeper, and emphasis that is could overflow the stack. */
function isTooDeep({ level, children }: Token): boolean {
  return level >= MAX_NESTING - 1 || (children?.some(isTooDeep) ?? false);
}

function nest(tokens: Token[]): MarkdownNode[] {
  const root = element('');
  const open = [root];
  for (const token of tokens.filter(({ hidden }) => !hidden)) {
    const siblings = (open.at(-1) ?? root).children;
    if (token.nesting === -1) markTask(open.pop() ?? root);
    else if (token.nesting === 0) for (const node of leavesOf(token)) siblings.push(node);
    else {
      const opened = describe(token);
      siblings.push(opened);
      open.push(opened);
    }
  }
  return root.children;
}

function element(
  tag: string,
  attributes: MarkdownElement['attributes'] = {},
  ...children: MarkdownNode[]
): MarkdownElement {
  return { tag, attributes, children };
}

function describe(token: Token): MarkdownElement {
  const [href, start, style] = ['href', 'start', 'style'].map((name) => token.attrGet(name));
  if (token.tag === 'a')
    return typeof href === 'string' && /^https?:\/\//i.test(href)
      ? element('a', { href, title: href, target: '_blank', rel: 'noreferrer' })
      : element('span');
  if (typeof style === 'string') return element(token.tag, { 'data-align': style.replace('text-align:', '') });
  return element(token.tag, start === null || start === undefined ? {} : { start });
}

function leavesOf(token: Token): MarkdownNode[] {
  switch (token.type) {
    case 'inline':
      return nest(token.children ?? []);
    case 'fence':
    case 'code_block':
      return [{ code: token.content, language: /\S*/.exec(token.info.trim())?.[0] ?? '' }];
    case 'code_inline':
      return [element('code', {}, token.content)];
    case 'image':
      // Fetching it would tell its host that the session was opened.
      return [element('span', { 'data-image': '' }, `[image: ${token.content || token.attrGet('src')}]`)];
    case 'softbreak':
      return ['\n'];
    case 'hardbreak':
    case 'hr':
      return [element(token.tag)];
    default:
      return [token.content];
  }
}

function markTask(item: MarkdownElement): void {
  if (item.tag !== 'li') return;
  const [first] = item.children;
  const line = typeof first === 'object' && 'tag' in first && first.tag === 'p' ? first.children : item.children;
  const [text] = line;
  const box = typeof text === 'string' ? TASK.exec(text) : null;
  if (box === null) return;
  const isDone = box[1] !== ' ';
  item.attributes['data-task'] = '';
  line.splice(
    0,
    1,
    element('span', { role: 'img', 'aria-label': isDone ? 'Done' : 'To do' }, isDone ? '☑' : '☐'),
    box.input.slice(3),
  );
}
