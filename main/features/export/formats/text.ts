import { toolLabel } from '../../../../contract/tool-label.ts';
import { unifiedText } from '../../staleness/line-diff.ts';
import type { Block } from '../document.ts';
import { factsLine, type Format, outcomeOf, partsOf, UNKNOWN_CONTENT } from './format.ts';

const indent = (text: string): string => text.trimEnd().replaceAll(/^(?=.)/gm, '    ');

function write(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `== ${block.text} ==`;
    case 'diff':
      return `${block.path}\n${indent(block.hunks ? unifiedText(block.hunks) : UNKNOWN_CONTENT)}`;
    case 'prompt':
      return `You:\n${indent([...block.images.map(() => '[image]'), block.text].join('\n'))}`;
    case 'reply':
      return `Claude:\n${indent(block.text)}`;
    case 'thinking':
      return `Thinking:\n${indent(block.text)}`;
    case 'compaction':
      return `Compacted:\n${indent(block.text)}`;
    case 'tool': {
      const parts = block.detail ? partsOf(block.detail, block.status !== 'done') : [];
      const texts = parts.map((part) =>
        'code' in part ? part.code : 'prose' in part ? part.prose : unifiedText(part.hunks),
      );
      return [
        `[${[toolLabel(block.name), block.summary, outcomeOf(block)].filter(Boolean).join('  ')}]`,
        ...[...(block.subagent ?? []).map(write), ...texts].map(indent),
      ].join('\n');
    }
    default:
      return indent(block.text);
  }
}

export const TEXT: Format = {
  start: ({ title, sessions }) => `${title}\n${sessions.map(factsLine).join('\n')}\n`,
  block: (block) => `\n${write(block)}\n`,
  end: '',
};
