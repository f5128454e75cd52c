import { existsSync } from 'node:fs';
import { describeCopies } from '../../../contract/last-copies.ts';
import { count } from '../../../contract/words.ts';
import { type Command, UsageError } from '../command.ts';

export const forgetCommand: Command = {
  usage: 'REF --yes [--delete-from-store]',
  summary: 'Erase a session from the library for good',
  operands: [1, 1],
  options: { yes: 'boolean', 'delete-from-store': 'boolean' },
  async run({ call, resolve, operands: [ref], flag }) {
    const { key, id, title, cwd, worktreeBranch } = await resolve(ref);
    const { forks, ...copies } = await call('organise.previewForget', { sessions: [key] });
    const kin =
      forks.length > 0
        ? ` ${count(forks.length, 'related session')} will still hold some of its text: ${forks.join('; ')}.`
        : '';
    if (!flag('yes'))
      throw new UsageError(`this erases "${title}" for good, so it needs --yes. ${describeCopies(copies, 1)}${kin}`);
    await call('organise.forget', { sessions: [key], deleteFromStore: flag('delete-from-store') });
    const kept = worktreeBranch !== null && existsSync(cwd ?? '') ? ` Its worktree was kept: ${cwd}` : '';
    return { json: { id }, text: () => `Forgot "${title}".${kin}${kept}` };
  },
};
