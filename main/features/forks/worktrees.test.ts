import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { holdSession } from '../../../e2e/harness/claude.ts';
import { openWithClaude } from '../../../e2e/harness/driving.ts';
import { commitAll, git, runProgram } from '../../../e2e/harness/programs.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { terminalCommand } from '../continue/terminal-command.ts';

async function explored(projectName?: string) {
  const reprise = await openWithClaude({}, projectName);
  const { scratch, call, session, finished } = reprise;
  scratch.write('.gitignore', '.env\n');
  await commitAll(scratch, 'start');
  const { key } = await session(newTranscript(scratch).turn('baseline').save().id);
  const forks = await call('forks.explore', {
    session: key,
    prompts: ['one', 'two'],
    strategy: 'worktrees',
    mode: 'default',
  });
  for (const fork of forks) await finished(fork.key);
  return { ...reprise, forks };
}

test('work on a detached HEAD or in a nested repository is not removed unasked', async () => {
  const {
    scratch,
    call,
    forks: [detached, nesting],
  } = await explored();
  await git(scratch, ['checkout', '--detach'], detached.cwd);
  writeFile(join(detached.cwd, 'work.txt'), 'precious');
  await expect(call('forks.removeWorktree', { session: detached.key })).rejects.toMatchObject({ code: 'unmerged' });
  const branch = await call('forks.commitWork', { session: detached.key });
  await call('forks.removeWorktree', { session: detached.key, confirmed: true });
  expect(await git(scratch, ['show', `${branch}:work.txt`])).toBe('precious');

  writeFile(join(nesting.cwd, 'library', 'work.txt'), 'precious');
  await commitAll({ ...scratch, project: join(nesting.cwd, 'library') }, 'inner');
  await git(scratch, ['merge', await call('forks.commitWork', { session: nesting.key })]);
  await expect(call('forks.removeWorktree', { session: nesting.key })).rejects.toThrow(
    'deletes the repository in library',
  );
});

test('an ignored file is not removed unasked, though all else is merged', async () => {
  const {
    call,
    forks: [{ key, cwd }],
  } = await explored();
  const secret = writeFile(join(cwd, '.env'), 'precious');
  await expect(call('forks.removeWorktree', { session: key })).rejects.toThrow(
    'deletes files that git ignores (.env).',
  );
  expect(existsSync(secret)).toBe(true);
});

test('a branch of a fork holds its worktree while it runs, and then moves back with it', async () => {
  const {
    scratch,
    call,
    session,
    forks: [fork],
  } = await explored();
  const { id } = await call('forks.branch', { session: fork.key });
  const release = holdSession(scratch, id);
  await expect(call('forks.removeWorktree', { session: fork.key })).rejects.toMatchObject({ code: 'busy' });
  await release();
  await call('forks.removeWorktree', { session: fork.key });
  expect([existsSync(fork.cwd), (await session(id)).cwd]).toEqual([false, scratch.project]);
});

test.for(['.gitignore', '.env'])(
  'forgetting removes a spare worktree, and keeps and names one with work in %s',
  async (file) => {
    const {
      scratch,
      call,
      forks: [spare, used],
    } = await explored();
    writeFile(join(used.cwd, file), 'precious');
    await call('organise.forget', { sessions: [spare.key, used.key] });
    expect([existsSync(spare.cwd), existsSync(join(used.cwd, file))]).toEqual([false, true]);
    expect(await git(scratch, ['log', '--format=%s', spare.worktreeBranch])).toBe('start');
    expect((await call('settings.diagnose', {})).filter(({ subject }) => subject === 'Worktree')).toMatchObject([
      { detail: expect.stringContaining(used.cwd) },
    ]);
  },
);

test('the original is guarded from a branch of a fork, and not from a fork that has moved back into it', async () => {
  const {
    scratch,
    api,
    call,
    say,
    forks: [parent, moved],
  } = await explored();
  const branch = await call('forks.branch', { session: parent.key });
  rmSync(moved.cwd, { recursive: true });
  await call('projects.relink', { session: moved.key, to: 'main-worktree', wholeProject: false });
  const written = [];
  for (const { key } of [branch, moved]) {
    const path = join(scratch.project, `by-${key}.txt`);
    api.on(`write ${key}`, { tool: 'Write', input: { file_path: path, content: 'made' } });
    await say(key, `write ${key}`, { mode: 'acceptEdits' });
    written.push(existsSync(path));
  }
  expect(written).toEqual([false, true]);
});

test.for(['shop', 'a, [b] (c 😀'])('in a terminal, a fork of “%s” cannot edit the original', async (name) => {
  const { scratch, api, services, forks } = await explored(name);
  const targets = [scratch.project, forks[0].cwd, scratch.home].map((folder) => join(folder, 'new.txt'));
  const { argv, directory } = await terminalCommand(services, forks[0].key);
  for (const [index, path] of targets.entries()) {
    api.on(`write ${index}`, { tool: 'Write', input: { file_path: path, content: 'text' } });
    const args = ['-p', `write ${index}`, '--allowedTools', 'Write', ...argv.slice(1)];
    await runProgram(argv[0], args, scratch.env, directory);
  }
  expect(targets.map((path) => existsSync(path))).toEqual([false, true, true]);
});

test('a worktree stays if a turn starts there while it is being removed', async () => {
  const { services, api, call, send, forks } = await explored();
  const { key, cwd } = forks[0];
  api.on('more', { blocks: ['slow reply'], pause: Promise.withResolvers().promise });
  // Git is about to run when the removal asks for its environment.
  vi.spyOn(services, 'shellEnv').mockImplementationOnce(async () => {
    await send(key, 'more');
    return services.env;
  });
  await expect(call('forks.removeWorktree', { session: key })).rejects.toThrow('still running');
  expect(existsSync(cwd)).toBe(true);
});
