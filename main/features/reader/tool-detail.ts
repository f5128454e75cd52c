import type { ToolDetail } from '../../../contract/views/conversation.ts';
import { readFileText } from '../../library/blocks.ts';
import { type ArchivedFile, revisionsOf } from '../../library/files.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import { asNumber, asObject, asString } from '../../transcript/json.ts';
import { hunksOf, spillName, type ToolExchange, toolExchange } from '../../transcript/tools.ts';
import type { Services } from '../services.ts';
import { sidecarsNamed } from './find-subagent.ts';

/** How many bytes of an archived file may be shown. */
export type Extent = (file: number) => number;

const WHOLE: Extent = () => Infinity;

export function toolDetail(
  services: Services,
  session: number,
  conversation: Conversation,
  entry: Entry,
  extent = WHOLE,
): ToolDetail {
  const exchange = toolExchange(conversation, entry);
  const { call, result } = exchange;
  const detail = asObject(result?.detail);
  const spilled = spilledOutput(services, session, exchange, extent);
  const answers = Object.entries(asObject(detail.answers ?? call?.input.answers));
  const plan = (): string | null =>
    asString(call?.input.plan) ??
    asString(detail.plan) ??
    planFile(services, session, conversation.record(entry).slug, extent);
  return {
    name: call?.name ?? '',
    input: call?.input ?? {},
    output: spilled ?? result?.text ?? null,
    outputIncomplete: spilled === null && spillName(exchange) !== null,
    images: result?.images ?? [],
    file: fileOf(exchange),
    hunks: hunksOf(exchange),
    plan: call?.name === 'ExitPlanMode' ? plan() : null,
    answers: Object.fromEntries(answers.map(([question, answer]) => [question, asString(answer) ?? ''])),
  };
}

/** Looked up by name in the archive, so no path in a transcript can reach the disk. */
export function spilledOutput(
  services: Services,
  session: number,
  exchange: ToolExchange,
  extent = WHOLE,
): string | null {
  const name = spillName(exchange);
  const files = name === null ? [] : sidecarsNamed(services, session, name);
  return latestText(
    services,
    files.filter(({ role }) => role === 'spill'),
    extent,
  );
}

function planFile(services: Services, session: number, slug: unknown, extent: Extent): string | null {
  const { store } = services.sessions.get(session);
  return latestText(services, revisionsOf(services.library, store, `plans/${asString(slug)}.md`), extent);
}

function latestText({ library }: Services, revisions: ArchivedFile[], extent: Extent): string | null {
  const file = revisions.findLast(({ id, size }) => size === 0 || extent(id) > 0);
  return file ? readFileText(library, { id: file.id, size: Math.min(file.size, extent(file.id)) }) : null;
}

function fileOf({ call, result }: ToolExchange): ToolDetail['file'] {
  const read = asObject(asObject(result?.detail).file);
  const path = asString(call?.input.file_path);
  const content = asString(call?.name === 'Write' ? call.input.content : read.content);
  return path === null || content === null ? null : { path, content, startLine: asNumber(read.startLine) ?? 1 };
}
