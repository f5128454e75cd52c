import type { FeatureHandlers } from '../../../contract/operations.ts';
import { contextItems, historyItems } from '../../transcript/plain-items.ts';
import type { Services } from '../services.ts';
import { buildRow, clip } from './rows.ts';
import { createThreads, locateRow, rowEntry } from './thread.ts';
import { toolDetail } from './tool-detail.ts';

const MAX_OUTPUT_CHARACTERS = 20_000_000;

export function readerHandlers(services: Services): FeatureHandlers<'reader'> {
  const { sessions, importer, conversations } = services;
  const threads = createThreads(services);
  return {
    async 'reader.rows'({ from, count, ...ref }) {
      // A session that is opened during a long import goes ahead of the others.
      if (!sessions.get(ref.session).imported) await importer.importPaths([sessions.transcriptPath(ref.session)]);
      const thread = threads.open(ref);
      const total = thread.rows.length;
      const start = from ?? Math.max(0, total - count);
      return { total, from: start, rows: thread.rows.slice(start, start + count).map((row) => buildRow(thread, row)) };
    },
    'reader.prompts'(ref) {
      const { rows, folds } = threads.open(ref);
      return rows.flatMap((row, index) => (row.kind === 'prompt' && !folds.has(row) ? index : []));
    },
    'reader.locate': ({ key, ...ref }) => locateRow(threads.open(ref), key),
    'reader.tool'({ key, ...ref }) {
      const thread = threads.open({ ...ref, proseOnly: false });
      const detail = toolDetail(services, ref.session, thread.conversation, rowEntry(thread, key));
      return { ...detail, output: detail.output && clip(detail.output, MAX_OUTPUT_CHARACTERS) };
    },
    'reader.copy': ({ text }) => services.desktop.copyText(text),
    'reader.items'({ session, reading }) {
      const conversation = conversations.open(sessions.get(session).key);
      return reading === 'context' ? contextItems(conversation) : historyItems(conversation);
    },
  };
}
