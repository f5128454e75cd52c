import type { Command } from '../command.ts';

export const branchCommand: Command = {
  usage: 'REF [--at UUID] [--name NAME]',
  summary: 'Copy a conversation into a new session, up to the item given by --at',
  operands: [1, 1],
  options: { at: 'string', name: 'string' },
  async run({ call, resolve, operands: [ref], option }) {
    const { id, parentId, title } = await call('forks.branch', {
      session: (await resolve(ref)).key,
      at: option('at'),
      name: option('name'),
    });
    return { json: { id, parentId }, text: () => `Branched "${title}"\n  new       ${id}\n  original  ${parentId}` };
  },
};
