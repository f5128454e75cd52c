import { resolve } from 'node:path';
import type { Session } from '../../../contract/views/session.ts';
import type { Command } from '../command.ts';

export const listCommand: Command = {
  usage: '[--all] [--dir DIR]',
  summary: 'List sessions, newest first',
  operands: [0, 0],
  options: { all: 'boolean', dir: 'string' },
  async run({ call, flag, option }) {
    const directory = option('dir');
    const sessions = (await call('sessions.list', {}))
      .filter((session) => flag('all') || session.hidden === null)
      .filter((session) => directory === undefined || session.cwd === directory || session.cwd === resolve(directory));
    return { json: sessions.map(toJson), text: () => sessions.map(toLine).join('\n') };
  },
};

function toJson(session: Session) {
  const { id, title, name, cwd, gitBranch, bytes, inStore, parentId, damagedLines } = session;
  return {
    id,
    title,
    name,
    cwd,
    gitBranch,
    lastActivity: new Date(session.lastActivity).toISOString(),
    bytes,
    hidden: session.hidden !== null,
    inStore,
    running: session.running !== null,
    parentId,
    damagedLines,
  };
}

function toLine({ id, lastActivity, title, cwd, running, inStore }: Session): string {
  // Swedish dates are ISO dates in local time.
  const time = new Date(lastActivity).toLocaleString('sv').slice(0, 16);
  const notes = [cwd, running && 'running', !inStore && 'only in library'].filter(Boolean);
  return `${id.slice(0, 8)}  ${time}  ${title.replaceAll('\n', ' ').slice(0, 80)}  (${notes.join(', ')})`;
}
