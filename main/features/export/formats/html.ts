import { numberLines } from '../../../../contract/diff-lines.ts';
import { type MarkdownNode, parseMarkdown } from '../../../../contract/markdown.ts';
import { toolLabel } from '../../../../contract/tool-label.ts';
import type { Hunk } from '../../../../contract/views/conversation.ts';
import type { Block } from '../document.ts';
import { factsLine, type Format, outcomeOf, type Part, partsOf, UNKNOWN_CONTENT } from './format.ts';
import { highlightApart } from './highlight-thread.ts';
import { escapeHtml } from './html-text.ts';
import codeStyle from '../../../../contract/styles/code.css?raw';
import markdownStyle from '../../../../contract/styles/markdown.css?raw';
import tokenStyle from '../../../../contract/styles/tokens.css?raw';
import pageStyle from './page.css?raw';

/** Colouring is slow, so a long export has it only for its first code. */
const COLOURED_CHARACTERS = 400_000;
const COLOURED_AT_ONCE = 20_000;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

export function pageStart(title: string): string {
  const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}"><meta name="viewport" content="width=device-width">`;
  return `<!doctype html>\n<html lang="en"><head>${head}<title>${escapeHtml(title)}</title>\n<style>${tokenStyle}${codeStyle}${markdownStyle}${pageStyle}</style></head>\n<body><main><h1>${escapeHtml(title)}</h1>\n`;
}

export const PAGE_END = '</main></body></html>\n';

/** With `unfolded`, for paper, nothing needs a click. */
export function createHtmlFormat(unfolded: boolean): Format {
  let budget = COLOURED_CHARACTERS;

  async function colour(lines: string[], language: string): Promise<string[]> {
    const code = lines.join('\n');
    const tokens = budget > 0 && code.length <= COLOURED_AT_ONCE ? await highlightApart(code, language) : null;
    if (tokens) budget -= code.length;
    return lines.map(
      (line, index) =>
        tokens?.[index]
          ?.map(([text, color]) =>
            color?.includes('token') ? `<span style="color:${color}">${escapeHtml(text)}</span>` : escapeHtml(text),
          )
          .join('') ?? escapeHtml(line),
    );
  }

  async function code(text: string, language: string, startLine?: number): Promise<string> {
    const lines = await colour(text.replace(/\n$/, '').split('\n'), language);
    const numbered = (line: string, index: number): string =>
      `<div class="code-line" data-number="${(startLine ?? 1) + index}"><span>${line}</span></div>`;
    return `<div class="code"><pre>${startLine === undefined ? `<div class="code-line"><span>${lines.join('\n')}</span></div>` : lines.map(numbered).join('')}</pre></div>`;
  }

  async function diff(hunks: Hunk[], path: string): Promise<string> {
    const lines = numberLines(hunks);
    const texts = await colour(
      lines.map(({ text }) => text),
      path,
    );
    const rows = lines.map(
      ({ look, sign, newNumber, oldNumber }, index) =>
        `<div class="code-line ${look}" data-number="${newNumber ?? oldNumber ?? ''}"><span class="code-mark">${sign}</span><span>${texts[index]}</span></div>`,
    );
    return `<div class="code"><pre>${rows.join('')}</pre></div>`;
  }

  async function draw(nodes: MarkdownNode[]): Promise<string> {
    let html = '';
    for (const node of nodes) {
      if (typeof node === 'string') html += escapeHtml(node);
      else if ('code' in node) html += await code(node.code, node.language);
      else {
        const attributes = Object.entries(node.attributes).map(
          ([name, value]) => ` ${name}="${escapeHtml(String(value))}"`,
        );
        html += `<${node.tag}${attributes.join('')}>`;
        if (node.tag !== 'br' && node.tag !== 'hr') html += `${await draw(node.children)}</${node.tag}>`;
      }
    }
    return html;
  }

  const prose = async (text: string): Promise<string> =>
    `<div class="markdown">${await draw(parseMarkdown(text))}</div>`;
  const fold = (summary: string, body: string): string =>
    body === ''
      ? `<div class="step">${summary}</div>`
      : `<details${unfolded ? ' open' : ''}><summary class="step">${summary}</summary><div class="body">${body}</div></details>`;
  const images = (urls: string[]): string =>
    urls.map((url) => `<img alt="Attached image" src="${escapeHtml(url)}">`).join('');
  const part = (each: Part): Promise<string> =>
    'prose' in each
      ? prose(each.prose)
      : 'hunks' in each
        ? diff(each.hunks, each.path)
        : code(each.code, each.language, each.startLine);

  async function write(block: Block): Promise<string> {
    switch (block.kind) {
      case 'heading':
        return `<h2 class="section">${escapeHtml(block.text)}</h2>`;
      case 'diff':
        return `<p><code>${escapeHtml(block.path)}</code></p>${block.hunks ? await diff(block.hunks, block.path) : `<p class="muted">${UNKNOWN_CONTENT}</p>`}`;
      case 'prompt':
        return `<div class="prompt">${images(block.images)}${escapeHtml(block.text)}</div>`;
      case 'reply':
        return prose(block.text);
      case 'thinking':
      case 'compaction':
        return fold(
          `<span class="muted">${block.kind === 'thinking' ? 'Thinking' : 'Compacted'}</span>`,
          `<div class="aside">${await prose(block.text)}</div>`,
        );
      case 'command':
        return block.text.trim() === '' ? '' : code(block.text, '');
      case 'tool': {
        const nested = block.subagent
          ? `<div class="aside">${(await Promise.all(block.subagent.map(write))).join('')}</div>`
          : '';
        const parts = await Promise.all((block.detail ? partsOf(block.detail, block.status !== 'done') : []).map(part));
        const summary = `<span class="muted">${escapeHtml(toolLabel(block.name))}</span> <code>${escapeHtml(block.summary)}</code> <small class="${block.status === 'done' ? 'good' : 'bad'}">${outcomeOf(block)}</small>`;
        return fold(summary, nested + parts.join('') + images(block.detail?.images ?? []));
      }
      default:
        return `<p class="muted">${escapeHtml(block.text)}</p>`;
    }
  }

  return {
    start: ({ title, sessions }) =>
      pageStart(title) +
      sessions.map((session) => `<p class="muted facts">${escapeHtml(factsLine(session))}</p>\n`).join(''),
    block: async (block) => `${await write(block)}\n`,
    end: PAGE_END,
  };
}
