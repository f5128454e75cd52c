import type { FeatureHandlers } from '../../../contract/operations.ts';
import type { RowPage } from '../../../contract/views/conversation.ts';
import { contextItems, historyItems } from '../../transcript/plain-items.ts';
import type { Services } from '../services.ts';
import { buildRow, clip } from './rows.ts';
import { buildThread, createThreads, locateRow, rowEntry, type Thread, type ThreadRef } from './thread.ts';
import { toolDetail } from './tool-detail.ts';

const MAX_OUTPUT_CHARACTERS = 20_000_000;

export function readerHandlers(services: Services): FeatureHandlers<'reader'> {
  const { sessions, conversations } = services;
  const threads = createThreads(services);

  async function openThread(ref: ThreadRef): Promise<Thread> {
    await conversations.load(ref.session);
    return threads.open(ref);
  }

  return {
    'reader.rows': async ({ from, count, ...ref }) => pageOf(await openThread(ref), count, from),
    async 'reader.ending'({ session, proseOnly, count }) {
      const ending = sessions.get(session).imported ? conversations.openEnding(session) : null;
      const thread = ending && buildThread(session, ending, null, proseOnly);
      if (thread && thread.rows.length > count)
        return { ...pageOf(thread, count), total: count, from: 0, isWhole: false };
      return { ...pageOf(await openThread({ session, proseOnly, within: [] }), count), isWhole: true };
    },
    async 'reader.prompts'(ref) {
      const { rows, folds } = await openThread(ref);
      return rows.flatMap((row, index) => (row.kind === 'prompt' && !folds.has(row) ? index : []));
    },
    'reader.locate': async ({ key, ...ref }) => locateRow(await openThread(ref), key),
    async 'reader.tool'({ key, ...ref }) {
      const thread = await openThread({ ...ref, proseOnly: false });
      const detail = toolDetail(services, ref.session, thread.conversation, rowEntry(thread, key));
      return { ...detail, output: detail.output && clip(detail.output, MAX_OUTPUT_CHARACTERS) };
    },
    'reader.copy': ({ text }) => services.desktop.copyText(text),
    async 'reader.items'({ session, reading }) {
      const conversation = await conversations.load(session);
      return reading === 'context' ? contextItems(conversation) : historyItems(conversation);
    },
  };
}

function pageOf(thread: Thread, count: number, from = Math.max(0, thread.rows.length - count)): RowPage {
  const rows = thread.rows.slice(from, from + count).map((row) => buildRow(thread, row));
  return { total: thread.rows.length, from, rows };
}
