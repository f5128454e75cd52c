import { chmodSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise, useScratch } from '../../../e2e/harness/library.ts';
import { commitAll, git, repriseJson } from '../../../e2e/harness/programs.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

test('worktrees and subdirectories belong to their repository, also once removed', async () => {
  const { scratch, call } = openReprise();
  await commitAll(scratch, 'start');
  const [seen, unseen] = ['seen', 'unseen'].map((name) => join(scratch.home, name));
  for (const path of [seen, unseen]) await git(scratch, ['worktree', 'add', path]);
  mkdirSync(join(scratch.project, 'src'));
  const directories = [
    scratch.project,
    join(scratch.project, 'src'),
    seen,
    unseen,
    join(scratch.project, '.claude/worktrees/old'),
  ];
  for (const cwd of directories) newTranscript(scratch, { cwd }).turn('hello').save();
  rmSync(unseen, { recursive: true });
  await call('import.catchUp', {});
  await call('projects.places', {});
  await git(scratch, ['worktree', 'remove', seen]);

  const places = await call('projects.places', {});
  expect(directories.map((directory) => places.find((place) => place.directory === directory))).toMatchObject(
    [
      [scratch.project, true],
      [scratch.project, true],
      [seen, false],
      [unseen, false],
      [directories[4], false],
    ].map(([worktree, exists]) => ({ worktree, exists, repository: scratch.project })),
  );
});

test('an added directory shows the session too, and a move shows it only at its new home', async () => {
  const scratch = useScratch();
  const transcript = newTranscript(scratch, { cwd: '/p/first' }).turn('hello');
  transcript.command('add-dir', 'Added \u001b[1m/p/extra\u001b[22m as a working directory for this session');
  transcript.meta({ type: 'relocated', relocatedCwd: '/p/second' });
  transcript.save();
  const counts = await Promise.all(
    ['/p/first', '/p/extra', '/p/second'].map(
      async (path) => (await repriseJson(scratch, 'list', '--dir', path)).length,
    ),
  );
  expect(counts).toEqual([0, 1, 1]);
});

test('long, non-ASCII and named folders give their directory', async () => {
  const { scratch, session } = openReprise();
  for (const options of [
    { cwd: `/p/${'long/'.repeat(60)}x` },
    { cwd: '/p/café 商店' },
    { cwd: '/p/tenant', folder: 'main' },
  ]) {
    expect(await session(newTranscript(scratch, options).turn('hello').save().id)).toMatchObject({ cwd: options.cwd });
  }
});

test('locating a project relinks its sessions', async () => {
  const scratch = useScratch();
  const moved = join(scratch.home, 'moved');
  const { call, session } = openReprise(scratch, { chooseFolder: async () => moved });
  const ids = [scratch.project, join(scratch.project, 'src'), `${scratch.project}-other`].map(
    (cwd) => newTranscript(scratch, { cwd }).turn('hello').save().id,
  );
  renameSync(scratch.project, moved);
  await call('projects.relink', { session: (await session(ids[0])).key, to: 'chosen', wholeProject: true });
  expect((await Promise.all(ids.map(session))).map(({ cwd }) => cwd)).toEqual([
    moved,
    join(moved, 'src'),
    `${scratch.project}-other`,
  ]);
});

test('locating a deleted subfolder, or a session with no folder, leaves the other sessions where they are', async () => {
  const scratch = useScratch();
  await commitAll(scratch, 'start');
  const moved = join(scratch.home, 'moved');
  mkdirSync(moved);
  const { call, session } = openReprise(scratch, { chooseFolder: async () => moved });
  const transcripts = [join(scratch.project, 'gone'), undefined, scratch.project, '/p/elsewhere'].map((cwd) => {
    const transcript = newTranscript(scratch, { cwd });
    transcript.prompt('hello', { cwd });
    return transcript.save();
  });
  const all = () => Promise.all(transcripts.map(({ id }) => session(id)));
  const [subfolder, homeless] = await all();
  expect(homeless.cwd).toBeNull();
  for (const { key } of [subfolder, homeless])
    await call('projects.relink', { session: key, to: 'chosen', wholeProject: true });
  expect((await all()).map(({ cwd }) => cwd)).toEqual([moved, moved, scratch.project, '/p/elsewhere']);
});

test('an app started without a terminal takes its environment from the login shell', async () => {
  const scratch = useScratch();
  writeFile(
    join(scratch.home, '.profile'),
    'echo noise\nexport CLAUDE_CONFIG_DIR="$HOME/work account"\nexport PATH="$HOME/bin:/usr/bin:/bin"\n',
  );
  const claude = writeFile(join(scratch.home, 'bin', 'claude'), '');
  chmodSync(claude, 0o700);
  const { call } = openReprise({ ...scratch, env: { ...scratch.env, SHELL: '/bin/sh' } });
  const settings = await call('settings.read', {});
  expect(settings.stores.map(({ path }) => path)).toContain(join(scratch.home, 'work account'));
  expect(settings.claude.path).toBe(claude);
});
