import { toolLabel } from '../../../../contract/tool-label.ts';
import { unifiedText } from '../../staleness/line-diff.ts';
import type { Block } from '../document.ts';
import { factsLine, type Format, outcomeOf, type Part, partsOf, UNKNOWN_CONTENT } from './format.ts';
import { escapeHtml } from './html-text.ts';
import { containMarkdown, escapeMarkdown, fenced } from './safe-markdown.ts';

const oneLine = (text: string): string => text.replaceAll(/\s+/g, ' ');
const folded = (summary: string, body: string): string =>
  `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
const quoted = (text: string): string =>
  escapeMarkdown(text)
    .replaceAll(/^[ \t]+/gm, (space) => '&nbsp;'.repeat(space.length))
    .replaceAll(/(?<=.)\n(?=.)/g, '\\\n')
    .replaceAll(/^/gm, '> ');

function writePart(part: Part): string {
  if ('prose' in part) return containMarkdown(part.prose);
  return 'hunks' in part ? fenced(unifiedText(part.hunks), 'diff') : fenced(part.code, part.language.split('.').at(-1));
}

function write(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `## ${escapeMarkdown(oneLine(block.text))}`;
    case 'diff':
      return `**${escapeMarkdown(oneLine(block.path))}**\n\n${block.hunks ? fenced(unifiedText(block.hunks), 'diff') : UNKNOWN_CONTENT}`;
    case 'prompt':
      return `### You\n\n${quoted([...block.images.map(() => '[image]'), block.text].join('\n'))}\n\n### Claude`;
    case 'reply':
      return containMarkdown(block.text);
    case 'thinking':
    case 'compaction':
      return folded(block.kind === 'thinking' ? 'Thinking' : 'Compacted', containMarkdown(block.text));
    case 'command':
      return fenced(block.text);
    case 'tool': {
      const body = [
        ...(block.subagent ?? []).map(write),
        ...(block.detail ? partsOf(block.detail, block.status !== 'done') : []).map(writePart),
      ].join('\n\n');
      if (body === '')
        return `- ${escapeMarkdown(oneLine(`${toolLabel(block.name)} ${block.summary} ${outcomeOf(block)}`).trim())}`;
      return folded(
        `${escapeHtml(oneLine(toolLabel(block.name)))} <code>${escapeHtml(oneLine(block.summary))}</code> ${outcomeOf(block)}`.trim(),
        body,
      );
    }
    default:
      return `*${escapeMarkdown(oneLine(block.text).trim())}*`;
  }
}

export const MARKDOWN: Format = {
  start: ({ title, sessions }) =>
    `# ${escapeMarkdown(oneLine(title))}\n\n${sessions.map((session) => escapeMarkdown(oneLine(factsLine(session)))).join('\\\n')}\n`,
  block: (block) => `\n${write(block)}\n`,
  end: '',
};
