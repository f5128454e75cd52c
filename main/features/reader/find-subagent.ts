import { placeOf } from '../../claude/store-layout.ts';
import { readFileText } from '../../library/blocks.ts';
import { type ArchivedFile, filesNamed, filesOfSession } from '../../library/files.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import { hashId } from '../../transcript/hash-id.ts';
import { asObject, asString, parseJson } from '../../transcript/json.ts';
import type { Services } from '../services.ts';

type SubagentsByPrompt = Map<number | undefined, Conversation[]>;

const SUBAGENT_TOOLS = new Set(['Agent', 'Task']);
const grouped = new WeakMap<Conversation, SubagentsByPrompt>();

export function startsSubagent(entry: Entry): boolean {
  return entry.kind === 'tool_use' && SUBAGENT_TOOLS.has(entry.label);
}

/** The subagent that a tool call started: by the id in its result, else by its meta file, else by its prompt. */
export function findSubagent(
  services: Services,
  session: number,
  caller: Conversation,
  call: Entry,
): Conversation | null {
  const use = startsSubagent(call) ? caller.item(call) : null;
  if (use?.kind !== 'tool_use') return null;
  const answer = caller.partner(call);
  const result = answer && caller.item(answer);
  const agentId = result?.kind === 'tool_result' ? asString(asObject(result.detail).agentId) : null;
  const name = agentId === null ? nameInMetaFiles(services, session, use.toolUseId) : `agent-${agentId}.jsonl`;
  const files = name === null ? [] : sidecarsNamed(services, session, name);
  if (files.length > 0) return services.conversations.openSubagent(files);

  const delay = ({ history }: Conversation): number => Math.abs((history[0]?.time ?? 0) - call.time);
  const candidates = subagentsByPrompt(services.conversations.open(session)).get(hashId(use.input.prompt)) ?? [];
  return candidates.toSorted((a, b) => delay(a) - delay(b))[0] ?? null;
}

function subagentsByPrompt(conversation: Conversation): SubagentsByPrompt {
  const groups =
    grouped.get(conversation) ??
    Map.groupBy(conversation.subagents(), ({ history }) => history.find(({ kind }) => kind === 'prompt')?.group);
  grouped.set(conversation, groups);
  return groups;
}

/** The session's own revisions of a sidecar; failing those, the ones of a session that it was forked from. */
export function sidecarsNamed({ library, sessions }: Services, session: number, name: string): ArchivedFile[] {
  const own = filesOfSession(library, session, name);
  if (own.length > 0) return own;
  const { id, store, parentId } = sessions.get(session);
  // A session that was forgotten and imported again has left its own to a fork.
  return filesNamed(library, store, name).filter(({ path }) => parentId !== null || placeOf(path)?.sessionId === id);
}

function nameInMetaFiles({ library }: Services, session: number, toolUseId: string): string | null {
  const meta = filesOfSession(library, session).findLast(
    (file) =>
      file.path.endsWith('.meta.json') && asObject(parseJson(readFileText(library, file))).toolUseId === toolUseId,
  );
  return meta?.path.replace(/^.*\/(.*)\.meta\.json$/, '$1.jsonl') ?? null;
}
