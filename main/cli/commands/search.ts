import { type Command, UsageError } from '../command.ts';

const DEFAULT_LIMIT = 100;

export const searchCommand: Command = {
  usage: 'QUERY [--limit N]',
  summary: 'Search every session',
  operands: [1, Infinity],
  options: { limit: 'string' },
  async run({ call, services, operands, option }) {
    const limit = Number(option('limit') ?? DEFAULT_LIMIT);
    if (!Number.isSafeInteger(limit) || limit < 1) throw new UsageError('--limit takes a whole number above 0.');
    const result = await call('search.query', { text: operands.join(' '), limit });
    const hits = [];
    for (const { session, spot, snippet } of result?.hits ?? []) {
      const { id, title } = services.sessions.get(session);
      const uuid = spot && (await call('search.uuid', { session, spot }));
      hits.push({ sessionId: id, uuid, snippet, title });
    }
    const lines = hits.map(
      ({ sessionId, title, snippet }) => `${sessionId.slice(0, 8)}  ${title.slice(0, 60)}\n          ${snippet}`,
    );
    return { json: hits, text: () => lines.join('\n') };
  },
};
