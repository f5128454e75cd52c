import { blocksOf, textsOf } from './content.ts';
import type { LineItem } from './item.ts';
import { asNumber, asObject, asString, type JsonObject } from './json.ts';
import { saidItem, userItems } from './user-items.ts';

/** Deeper input would overflow the stack when it is printed or sent to the window. */
export const MAX_INPUT_DEPTH = 200;
const TOO_DEEP = { note: `This input is nested over ${MAX_INPUT_DEPTH} levels deep. Export the JSONL to read it.` };

/** What a line says, in order. */
export function itemsOf(record: JsonObject): LineItem[] {
  switch (record.type) {
    case 'user':
      return userItems(record);
    case 'assistant':
      return assistantItems(record);
    case 'system':
      return systemItems(record);
    case 'attachment': {
      const attachment = asObject(record.attachment);
      return attachment.type === 'queued_command' ? [saidItem(blocksOf(attachment.prompt), attachment, true)] : [];
    }
    case 'queue-operation':
      return record.content === undefined ? [] : [saidItem(blocksOf(record.content), record, true)];
    default:
      return [];
  }
}

function assistantItems(record: JsonObject): LineItem[] {
  const message = asObject(record.message);
  const blocks = blocksOf(message.content);
  const failed = record.isApiErrorMessage === true;
  if (failed || message.model === '<synthetic>') {
    return [{ kind: 'notice', tone: failed ? 'api-error' : 'info', text: textsOf(blocks).join('\n'), resent: !failed }];
  }
  const items: LineItem[] = [];
  for (const block of blocks) {
    if (block.type === 'text' && typeof block.text === 'string') {
      items.push({ kind: 'reply', text: block.text, interrupted: record.isAbortedMidStream === true });
    } else if (block.type === 'thinking' && typeof block.thinking === 'string') {
      items.push({ kind: 'thinking', text: block.thinking, durationMs: asNumber(record.thinkingDurationMs) });
    } else if (block.type === 'tool_use') {
      const input = nestsWithin(block.input, MAX_INPUT_DEPTH) ? asObject(block.input) : TOO_DEEP;
      items.push({ kind: 'tool_use', toolUseId: asString(block.id) ?? '', name: asString(block.name) ?? '', input });
    }
  }
  return items;
}

function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((child) => nestsWithin(child, depth - 1));
}

function systemItems(record: JsonObject): LineItem[] {
  const content = asString(record.content) ?? asString(record.summary);
  switch (record.subtype) {
    case 'local_command':
      return content === null ? [] : [{ kind: 'command', text: content }];
    case 'api_error':
      return [{ kind: 'notice', tone: 'api-error', text: describeRetry(record), resent: false }];
    case 'away_summary':
    case 'informational':
      return content === null ? [] : [{ kind: 'notice', tone: 'info', text: content, resent: false }];
    default:
      return [];
  }
}

function describeRetry(record: JsonObject): string {
  const error = asObject(record.error);
  const status = asNumber(error.status);
  const body = asObject(error.error);
  const cause = asString(asObject(body.error).message) ?? asString(body.message) ?? asString(error.message);
  const attempt = asNumber(record.retryAttempt);
  const heading = `API error${status === null ? '' : ` ${status}`}${attempt === null ? '' : `, attempt ${attempt}`}`;
  return cause === null ? heading : `${heading}: ${cause}`;
}
