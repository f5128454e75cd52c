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

const PART_CHARACTERS = 1_000_000;

/** The lines to fork, and the revision that each uuid was first met in. */
const parent = { records: new Array<SessionStoreEntry>(), revisionOf: new Map<unknown, number>() };
/** The fork's lines that have not been taken, last first. */
let untaken: SessionStoreEntry[] = [];

const toText = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join('');

const functions = {
  renameLine: async (id: string, name: string) =>
    toText(await linesWrittenBy((sessionStore) => renameSession(id, name, { sessionStore }))),

  /** Of the revisions that hold a line, the first gives it. */
  addParentLines(revision: number, bytes: Uint8Array) {
    eachRecord(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), (record) => {
      if (typeof record.type !== 'string' || (parent.revisionOf.get(record.uuid) ?? revision) !== revision) return;
      if (record.uuid !== undefined) parent.revisionOf.set(record.uuid, revision);
      parent.records.push({ ...record, type: record.type });
    });
  },

  /** Returns the fork's id. */
  async fork(id: string, upToMessageId: string, title: string) {
    const fork = (sessionStore: SessionStore) => forkSession(id, { sessionStore, upToMessageId, title });
    const records = await linesWrittenBy(fork, parent.records.splice(0));
    // The first entrypoint decides whether the CLI's picker lists a session, and a person asked for this one.
    const first = records.find((record) => record.entrypoint !== undefined);
    if (first) first.entrypoint = 'cli';
    untaken = records.toReversed();
    return String(records[0]?.sessionId);
  },

  /** Empty once all have been taken. */
  takeForkLines() {
    let text = '';
    while (text.length < PART_CHARACTERS && untaken.length > 0) text += toText(untaken.splice(-1));
    return text;
  },

  /** Sessions that the SDK cannot find keep only the library's mark. */
  async setArchived(ids: string[], on: boolean) {
    await Promise.allSettled(ids.map((id) => (on ? archiveSession(id) : unarchiveSession(id))));
  },
};

export type SdkFunctions = typeof functions;

createBirpc(functions, channelOf(parentPort));
