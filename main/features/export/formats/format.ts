import { textOf } from '../../../../contract/tool-input.ts';
import type { Hunk, ToolDetail } from '../../../../contract/views/conversation.ts';
import { inputText } from '../../../transcript/plain-items.ts';
import type { Block, Heading } from '../document.ts';

export interface Format {
  start(heading: Heading): string;
  block(block: Block, index: number): string | Promise<string>;
  end: string;
}

/** A tool call's detail, in the few shapes that every readable format can draw. */
export type Part =
  | { code: string; language: string; startLine?: number }
  | { hunks: Hunk[]; path: string }
  | { prose: string };

export function partsOf({ name, input, output, file, hunks, plan }: ToolDetail, failed: boolean): Part[] {
  const printed: Part[] = output ? [{ code: output, language: '' }] : [];
  if (hunks.length > 0) return [{ hunks, path: textOf(input.file_path) }, ...(failed ? printed : [])];
  if (file) return [{ code: file.content, language: file.path, startLine: file.startLine }, ...(failed ? printed : [])];
  if (plan) return [{ prose: plan }, ...(failed ? printed : [])];
  return [
    name === 'Bash' ? { code: textOf(input.command), language: 'bash' } : { code: inputText(input), language: '' },
    ...printed,
  ];
}

export function factsLine({ cwd, gitBranch, model, createdAt, id }: Heading['sessions'][number]): string {
  return [new Date(createdAt).toISOString().slice(0, 10), cwd, gitBranch, model, id].filter(Boolean).join(' · ');
}

export function outcomeOf({ status, exitCode, lineChanges }: Extract<Block, { kind: 'tool' }>): string {
  if (lineChanges) return `+${lineChanges.added} −${lineChanges.removed}`;
  return exitCode === null
    ? status === 'done'
      ? ''
      : status.replace('pending', 'no result').replace('-', ' ')
    : `exit ${exitCode}`;
}

export const UNKNOWN_CONTENT = 'The transcripts do not hold all of this file.';
