import { realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { messageOf, RepriseError } from '../../../contract/errors.ts';
import type { Call, Input } from '../../../contract/operations.ts';
import type { Draft } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import { pathsBetween, snapshot } from '../../system/git-snapshot.ts';
import { gitIn } from '../../system/git.ts';
import { holdPrompt, releasePrompts, returnPrompts } from '../continue/held-prompts.ts';
import { refuseIfBlocked } from '../continue/prepare-launch.ts';
import { trustFolder } from '../continue/trust.ts';
import type { Services } from '../services.ts';
import { branchSession } from './branch.ts';
import { createWorktree, worktreeRoot } from './worktrees.ts';

const NAME_LENGTH = 60;

interface Approach {
  prompt: Draft;
  /** Where the prompt is held: the parent, until it has a fork. */
  session: number;
  held: string;
}

/** Resolves once every fork exists. They go on running after that. */
export async function explore(
  services: Services,
  call: Call,
  { session, prompts, strategy, mode }: Input<'forks.explore'>,
): Promise<Session[]> {
  const { sessions, library } = services;
  await refuseIfBlocked(services, session, ['running-elsewhere']);
  const env = await services.shellEnv();
  const directory = sessions.get(session).cwd ?? '';
  const original = strategy === 'worktrees' ? await worktreeRoot(services, directory) : null;
  if (strategy === 'worktrees' && original === null)
    throw new RepriseError(
      'no-git',
      'Worktrees need a git repository that has a commit and does not ignore this folder.',
    );
  const approaches = prompts.map((text): Approach => {
    const prompt = { text, images: [] };
    return { prompt, session, held: holdPrompt(library, session, prompt) };
  });
  const unsent = new Set(approaches);
  function giveUp(): void {
    for (const approach of [...unsent].toReversed()) returnPrompts(services, approach.session, [approach.held]);
    unsent.clear();
  }
  services.onClose(giveUp);

  /** Returns the original's files as they were copied. */
  async function makeForks(): Promise<string> {
    const base = original === null ? '' : await snapshot(original, env);
    for (const approach of approaches) {
      const { key, id } = await branchSession(services, session, { name: nameFor(approach.prompt.text) });
      if (!unsent.has(approach)) throw new RepriseError('failed', 'Reprise is quitting.');
      const inParent = approach.held;
      Object.assign(approach, { session: key, held: holdPrompt(library, key, approach.prompt) });
      releasePrompts(library, session, [inParent]);
      if (original === null) continue;
      const worktree = await createWorktree(services, original, id.slice(0, 8));
      const inside = join(worktree.path, relative(original, realpathSync(directory)));
      await mkdir(inside, { recursive: true });
      trustFolder(services, worktree.path);
      sessions.annotate([key], () => ({ worktree, directory: inside }));
    }
    return base;
  }

  const before = await makeForks().catch((error) => {
    giveUp();
    throw error;
  });
  const forks = approaches.map((approach) => approach.session);

  async function run(approach: Approach): Promise<void> {
    if (!unsent.has(approach)) return;
    const { session: key, prompt, held } = approach;
    await call('continue.send', { session: key, prompt, mode: strategy === 'plan' ? 'plan' : mode, notice: {} });
    releasePrompts(library, key, [held]);
    unsent.delete(approach);
    await turnEnd(services, key);
  }

  async function runAll(): Promise<void> {
    if (strategy === 'in-turn') for (const approach of approaches) await run(approach);
    else await Promise.all(approaches.map(run));
    if (original === null) return;
    // The hook stops file edits in the original, but a shell command can write anywhere.
    const strayChanges = await pathsBetween(gitIn(original, env), before, await snapshot(original, env));
    sessions.annotate(forks, ({ worktree }) => ({ worktree: worktree && { ...worktree, strayChanges } }));
  }

  runAll().catch((error) => {
    giveUp();
    return services.desktop.notify(session, 'Exploring stopped', messageOf(error));
  });
  return forks.map((key) => sessions.get(key));
}

function nameFor(prompt: string): string {
  const line = prompt.replaceAll(/\s+/g, ' ');
  return line.length > NAME_LENGTH ? `${line.slice(0, NAME_LENGTH).toWellFormed()}…` : line;
}

function turnEnd(services: Services, key: number): Promise<void> {
  return new Promise((resolve) => {
    const stop = services.onEvent((event) => {
      if (
        event.type !== 'continue.state' ||
        event.live.session !== key ||
        (event.live.phase !== 'idle' && event.live.phase !== 'closed')
      )
        return;
      stop();
      resolve();
    });
  });
}
