import { spawnSync } from 'node:child_process';
import { RepriseError } from '../../../contract/errors.ts';
import { formatCommand } from '../../system/shell-words.ts';
import type { Command } from '../command.ts';
import { warn } from '../terminal.ts';
import { describeStaleness } from './stale.ts';

export const resumeCommand: Command = {
  usage: '[REF] [--print]',
  summary: 'Show what changed, then run claude --resume in the right directory',
  operands: [0, 1],
  options: { print: 'boolean' },
  async run({ call, services, resolve, operands: [ref], flag }) {
    const { terminalCommand } = await import('../../features/continue/terminal-command.ts');
    const { environmentFor } = await import('../../features/continue/cli-environment.ts');
    const here = process.cwd();
    const latest = () =>
      services.sessions
        .list()
        .find(({ cwd, hidden, archived, started }) => cwd === here && started && hidden === null && !archived);
    const session = ref === undefined ? latest() : await resolve(ref);
    if (session === undefined) throw new RepriseError('not-found', `There is no session to resume in ${here}.`);

    const command = await terminalCommand(services, session.key, { onlyToShow: flag('print') });
    const report = await call('staleness.check', { session: session.key });
    if (report.files.some(({ warns }) => warns)) await warn(describeStaleness(report));
    if (flag('print'))
      return { json: { id: session.id, command: formatCommand(command) }, text: () => formatCommand(command) };

    const [program = '', ...args] = command.argv;
    const env = { ...environmentFor(services.sessions.storePath(session.key), services.env), ...command.env };
    // Ctrl+C is for Claude Code now.
    process.on('SIGINT', () => {});
    const { status, error } = spawnSync(program, args, { cwd: command.directory, env, stdio: 'inherit' });
    if (error) throw error;
    return status ?? 1;
  },
};
