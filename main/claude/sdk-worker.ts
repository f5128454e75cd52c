import { parentPort } from 'node:worker_threads';
import {
  archiveSession,
  forkSession,
  renameSession,
  type SessionStore,
  type SessionStoreEntry,
  unarchiveSession,
} from '@anthropic-ai/claude-agent-sdk';
import { createBirpc } from 'birpc';
import { channelOf } from '../../contract/thread-channel.ts';
import { eachRecord } from '../transcript/lines.ts';

/** Has the SDK work on lines held in memory, so that the caller decides which file is read and written, and how. */
async function linesWrittenBy(
  work: (sessionStore: SessionStore) => Promise<unknown>,
  source: SessionStoreEntry[] = [],
) {
  const written: SessionStoreEntry[] = [];
  await work({
    load: async ({ subpath }) => (subpath ? null : source),
    async append({ subpath }, entries) {
      if (!subpath) for (const entry of entries) written.push(entry);
    },
  });
  return written;
}

/** Of the revisions that hold a line, the first gives it. */
function joinedRecords(revisions: Uint8Array[]): SessionStoreEntry[] {
  const records: SessionStoreEntry[] = [];
  const revisionOf = new Map<unknown, Uint8Array>();
  for (const bytes of revisions) {
    eachRecord(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), (record) => {
      if (typeof record.type !== 'string' || (revisionOf.get(record.uuid) ?? bytes) !== bytes) return;
      if (record.uuid !== undefined) revisionOf.set(record.uuid, bytes);
      records.push({ ...record, type: record.type });
    });
  }
  return records;
}

const toText = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join('');

const functions = {
  renameLine: async (id: string, name: string) =>
    toText(await linesWrittenBy((sessionStore) => renameSession(id, name, { sessionStore }))),

  async fork(id: string, revisions: Uint8Array[], upToMessageId: string, title: string) {
    const fork = (sessionStore: SessionStore) => forkSession(id, { sessionStore, upToMessageId, title });
    const records = await linesWrittenBy(fork, joinedRecords(revisions));
    // The first entrypoint decides whether the CLI's picker lists a session, and a person asked for this one.
    const first = records.find((record) => record.entrypoint !== undefined);
    if (first) first.entrypoint = 'cli';
    return { id: String(records[0]?.sessionId), text: toText(records) };
  },

  /** Sessions that the SDK cannot find keep only the library's mark. */
  async setArchived(ids: string[], on: boolean) {
    await Promise.allSettled(ids.map((id) => (on ? archiveSession(id) : unarchiveSession(id))));
  },
};

export type SdkFunctions = typeof functions;

createBirpc(functions, channelOf(parentPort));
