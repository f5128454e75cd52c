import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Call } from '../../../contract/operations.ts';
import { directoriesOf } from '../../../contract/sessions.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { Command } from '../command.ts';

export const listCommand: Command = {
  usage: '[--all] [--dir DIR]',
  summary: 'List sessions, newest first',
  operands: [0, 0],
  options: { all: 'boolean', dir: 'string' },
  async run({ call, flag, option }) {
    const directory = option('dir');
    const wanted = directory === undefined ? null : await directoriesAround(call, directory);
    const sessions = (await call('sessions.list', {}))
      .filter(({ started, hidden, archived }) => started && (flag('all') || (hidden === null && !archived)))
      .filter((session) => wanted === null || directoriesOf(session).some((each) => wanted.has(each)));
    return { json: sessions.map(toJson), text: () => sessions.map(toLine).join('\n') };
  },
};

/** A repository or worktree stands for every directory in it. */
async function directoriesAround(call: Call, directory: string): Promise<Set<string>> {
  const spellings = [directory, resolve(directory), ...(existsSync(directory) ? [realpathSync(directory)] : [])];
  const places = (await call('projects.places', {})).filter((place) =>
    [place.directory, place.worktree, place.repository].some((path) => spellings.includes(path)),
  );
  return new Set(places.map((place) => place.directory));
}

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
    forkTurn: session.forkTurn,
    archived: session.archived,
    pinned: session.pinned,
    tags: session.tags,
  };
}

function toLine({ id, lastActivity, title, cwd, running, inStore }: Session): string {
  // Intl would take longer to start than this takes for every session.
  const local = new Date(lastActivity - 60_000 * new Date(lastActivity).getTimezoneOffset());
  const time = local.toISOString().slice(0, 16).replace('T', ' ');
  const notes = [cwd, running && 'running', !inStore && 'only in library'].filter(Boolean);
  return `${id.slice(0, 8)}  ${time}  ${title.replaceAll('\n', ' ').slice(0, 80)}  (${notes.join(', ')})`;
}
