import { blocksOf, imagesOf, taggedText, textsOf } from './content.ts';
import type { LineItem } from './item.ts';
import { asObject, asString, type JsonObject } from './json.ts';

/** Wraps the notice of changed files that Reprise sends beside a prompt. */
export const CHANGED_FILES_TAG = 'reprise-changed-files';

const COMMAND = /^<(command-(name|message)|local-command-std(out|err)|bash-(input|stdout|stderr)|user-memory-input)>/;
const INTERRUPTION = /^\[Request interrupted by user[^\]\n]*\]\s*$/;
const LEADING_REMINDERS = /^(?:\s*<system-reminder>[^]*?<\/system-reminder>)+\s*/;
const EDITOR_CONTEXT = /^<(ide_\w+)>(?:[^]*?<\/\1>\s*|[^]*)/;

export function userItems(record: JsonObject): LineItem[] {
  const blocks = blocksOf(asObject(record.message).content);
  const results = blocks.filter((block) => block.type === 'tool_result');
  if (results.length === 0) return [saidItem(blocks, record, false)];

  // One structured copy cannot describe several results.
  const items = results.map((block) => resultItem(block, results.length === 1 ? record.toolUseResult : undefined));
  if (textsOf(blocks).length === 0) return items;
  const beside = saidItem(blocks, record, false);
  return [
    ...items,
    beside.kind === 'prompt' ? { kind: 'notice', tone: 'info', text: beside.text, resent: true } : beside,
  ];
}

function resultItem(block: JsonObject, detail: unknown): LineItem {
  const content = blocksOf(block.content);
  return {
    kind: 'tool_result',
    toolUseId: asString(block.tool_use_id) ?? '',
    text: textsOf(content).join('\n'),
    images: imagesOf(content),
    isError: block.is_error === true,
    detail,
  };
}

/** Tells what a person typed from what the CLI or an editor wrote in their name. */
export function saidItem(blocks: JsonObject[], marks: JsonObject, midTurn: boolean): LineItem {
  const texts = textsOf(blocks);
  const whole = texts.join('\n');
  const origin = asString(asObject(marks.origin).kind) ?? asString(marks.commandMode);
  if (marks.isCompactSummary === true) return { kind: 'compaction', text: whole };
  if (marks.isMeta === true) return { kind: 'injected', text: whole };

  const notice = texts.find((text) => text.startsWith(`<${CHANGED_FILES_TAG}>`));
  const typed = texts.filter((text) => text !== notice).map(withoutContext);
  const text = typed.filter(Boolean).join('\n');
  const images = imagesOf(blocks);
  if (origin === 'task-notification' || text.startsWith('<task-notification>')) {
    return { kind: 'notice', tone: 'task', text: whole, resent: true };
  }
  if (COMMAND.test(text)) return { kind: 'command', text };
  if (INTERRUPTION.test(text)) return { kind: 'notice', tone: 'interruption', text, resent: true };
  if (text === '' && images.length === 0) return { kind: 'injected', text: whole };
  if (origin !== null && origin !== 'human' && origin !== 'prompt') {
    return { kind: 'notice', tone: 'info', text, resent: true };
  }
  const changedFiles = notice === undefined ? null : (taggedText(notice, CHANGED_FILES_TAG)?.trim() ?? null);
  return { kind: 'prompt', text, images, midTurn, changedFiles };
}

function withoutContext(text: string): string {
  const rest = text.replace(LEADING_REMINDERS, '').replace(EDITOR_CONTEXT, '');
  return rest.startsWith('<ide_') && rest !== text ? withoutContext(rest) : rest;
}
