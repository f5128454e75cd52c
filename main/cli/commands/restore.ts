import type { Command } from '../command.ts';

export const restoreCommand: Command = {
  usage: 'REF',
  summary: 'Write a swept session back into the store',
  operands: [1, 1],
  async run({ call, resolve, operands: [ref] }) {
    const wanted = await resolve(ref);
    const { session, path } = await call('sessions.restore', { session: wanted.key });
    const outcome = wanted.inStore
      ? 'Already in the store'
      : session.id === wanted.id
        ? 'Restored'
        : 'Another file has taken its place, so it was restored as a branch';
    return { json: { id: session.id, path }, text: () => `${outcome}: ${path}` };
  },
};
