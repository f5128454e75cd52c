import type { Command } from '../command.ts';

export const renameCommand: Command = {
  usage: 'REF NAME',
  summary: 'Name a session, for Claude Code too',
  operands: [2, 2],
  async run({ call, resolve, operands: [ref, wanted = ''] }) {
    const { key, id } = await resolve(ref);
    const name = await call('sessions.rename', { session: key, name: wanted });
    const reason = name.startsWith(`${wanted.trim()}-`) ? `A running session is called "${wanted}". ` : '';
    return { json: { id, name }, text: () => `${reason}Renamed ${id} to "${name}".` };
  },
};
