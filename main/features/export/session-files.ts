import { type ArchivedFile, filesOfSession } from '../../library/files.ts';
import type { Job } from '../../system/job.ts';
import { asObject, asString } from '../../transcript/json.ts';
import { spillName, type ToolExchange, toolExchange } from '../../transcript/tools.ts';
import { sidecarsNamed } from '../reader/find-subagent.ts';
import type { Services } from '../services.ts';
import { plansOf } from '../sessions/plans.ts';

/** Every revision of a session's plans and of its own files. */
export function ownFiles({ library }: Services, key: number): ArchivedFile[] {
  return [...plansOf(library, key), ...filesOfSession(library, key)];
}

/** The sidecars that a fork shows and another session owns. They are found as the reader finds them, since any relative may have inherited one. */
export async function borrowedFiles(services: Services, key: number, job: Job): Promise<ArchivedFile[]> {
  const { sessions, conversations } = services;
  const found = new Map<string, ArchivedFile[]>();
  const readers = sessions.get(key).parentId === null ? [] : [await conversations.load(key)];
  for (const reader of readers) {
    for (const entry of reader.entries.filter(({ kind }) => kind === 'tool_result')) {
      for (const name of sidecarNames(toolExchange(reader, entry)).filter((each) => !found.has(each))) {
        const files = sidecarsNamed(services, key, name);
        found.set(name, files);
        if (files[0]?.role === 'subagent') readers.push(conversations.openSubagent(files));
      }
      await job.advance();
    }
  }
  return [...found.values()].flat().filter(({ session }) => session !== key);
}

function sidecarNames(exchange: ToolExchange): string[] {
  const agentId = asString(asObject(exchange.result?.detail).agentId);
  const agentFiles = agentId === null ? [] : [`agent-${agentId}.jsonl`, `agent-${agentId}.meta.json`];
  return [spillName(exchange), ...agentFiles].filter((name) => name !== null);
}
