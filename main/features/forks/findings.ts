import { pathUnder } from '../../../contract/paths.ts';
import { preview } from '../../transcript/facts.ts';
import { startsTurn } from '../../transcript/tree.ts';
import type { Services } from '../services.ts';
import { editedPaths, findingsIn, section, textOf } from '../staleness/recap.ts';
import { align } from './compare.ts';
import { score } from './scorecard.ts';

/** What a fork was asked, found and changed since it split off, written as a message to its parent. */
export async function draftFindings(services: Services, key: number): Promise<string> {
  const { store, parentId, title, cwd, worktreeBranch } = services.sessions.get(key);
  const parent = services.sessions.find(store, parentId ?? '');
  const [, side] = (await align(services, [parent?.key ?? key, key])).sides;
  const { conversation, own } = side;
  const { lastCommand } = score(side);
  return [
    `I tried something on a branch of this conversation, “${title}”.${worktreeBranch ? ` Its files are on the git branch ${worktreeBranch}.` : ''}`,
    section(
      'What I asked there',
      own
        .filter(startsTurn)
        .slice(0, 12)
        .map((entry) => preview(textOf(conversation, entry))),
    ),
    section('What it found', findingsIn(conversation, own), false),
    section(
      'Files it changed',
      editedPaths(conversation, own).map((path) => (cwd && pathUnder(cwd, path)) || path),
    ),
    ...(lastCommand && lastCommand.exitCode !== null
      ? [`Its last command, \`${lastCommand.command}\`, exited with ${lastCommand.exitCode}.`]
      : []),
  ].join('\n\n');
}
