import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudePrint } from '../../../e2e/harness/claude.ts';
import { openWithClaude, SOON } from '../../../e2e/harness/driving.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { commitAll, git, repriseJson } from '../../../e2e/harness/programs.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { alignPrompts, compareTexts } from './align.ts';

function forkOf(scratch, parent, linked = true) {
  const fork = newTranscript(scratch);
  fork.copyFrom(parent, linked);
  return fork;
}

test('a branch resumes with exactly the context shown for it, wherever it was cut', async () => {
  const { scratch, api, call, session, texts } = await openWithClaude();
  const parent = newTranscript(scratch).turn('m-first', 'm-one');
  const early = parent.state.leaf;
  const rewound = parent.turn('m-detour', 'm-astray').state.leaf;
  parent.state.leaf = early;
  const prompt = parent.prompt('m-second');
  const id = parent.call('Bash', { command: 'm-call' });
  const use = parent.state.leaf;
  parent.result(id, 'm-result');
  parent.reply('m-two');
  parent.compact('m-summary');
  parent.turn('m-third', 'm-three').save();
  const { key } = await session(parent.id);
  const cases = [
    [{}, 'summary third three'],
    [{ at: early }, 'first one'],
    [{ at: rewound }, 'first one detour astray'],
    [{ at: use }, 'first one second call result'],
    [{ before: prompt }, 'first one'],
  ];
  const marks = (text) => text.match(/(?<=\bm-)[a-z]+/g).join(' ');
  for (const [cut, expected] of cases) {
    const branch = await call('forks.branch', { session: key, name: 'branch', ...cut });
    expect(marks((await texts(branch.id, 'context')).join(' '))).toBe(expected);
    await claudePrint(scratch, 'probe', '--resume', branch.id);
    expect(marks(api.lastSent())).toBe(expected);
  }
  expect(readFileSync(parent.path, 'utf8')).toBe(parent.text());
});

test('a branch of a scripted session is named as the CLI would, and its picker lists it', async () => {
  const { scratch, call, session } = await openWithClaude();
  const { key } = await session(await claudePrint(scratch, 'Map the code'));
  const branches = [await call('forks.branch', { session: key }), await call('forks.branch', { session: key })];
  expect(branches).toMatchObject([
    { name: 'Map the code (Branch)', hiddenInPicker: false, forkTurn: 1 },
    { name: 'Map the code (Branch 2)' },
  ]);
  await expect(call('forks.branch', { session: key, at: 'nowhere' })).rejects.toThrow('no message with the uuid');
});

test('a branch has what a recreated file has lost', async () => {
  const { scratch, call, session, texts } = openReprise();
  const transcript = newTranscript(scratch).turn('before', 'a').save();
  await session(transcript.id);
  rmSync(transcript.path);
  const { key } = await session(transcript.turn('after', 'b').save().id);
  expect(await texts((await call('forks.branch', { session: key })).id, 'context')).toEqual([
    'before',
    'a',
    'after',
    'b',
  ]);
});

test.for([[[0, 1, 2, 3]], [[3, 2, 1, 0]], [[2, 0, 3, 1]]])(
  'lineage is the same in the import order %j, and with the parent gone',
  async ([order]) => {
    const { scratch, call, session } = openReprise();
    const root = newTranscript(scratch).turn('one').turn('two');
    const branch = forkOf(scratch, root).turn('branch');
    const flagged = forkOf(scratch, root, false).turn('flagged');
    const grandchild = forkOf(scratch, flagged, false).turn('grandchild');
    const all = [root.turn('three'), branch, flagged, grandchild];
    const lookalike = newTranscript(scratch, { startAt: 1e12 }).turn('one').turn('two').save();
    for (const index of order) await session(all[index].save().id);
    const lineage = async (members) =>
      (await Promise.all(members.map(({ id }) => session(id)))).map(({ parentId, forkTurn }) => [parentId, forkTurn]);
    const expected = [
      [root.id, 2],
      [root.id, 2],
      [flagged.id, 3],
    ];
    expect(await lineage([...all, lookalike])).toEqual([[null, null], ...expected, [null, null]]);
    await call('organise.forget', { sessions: [(await session(root.id)).key] });
    expect(await lineage(all.slice(1))).toEqual(expected);
    expect(await call('forks.family', { session: (await session(grandchild.id)).key })).toHaveLength(3);
  },
);

test('the family has forks, rewinds, second terminals and clears, each at its turn', async () => {
  const { scratch, call, session } = openReprise();
  const root = newTranscript(scratch).turn('one');
  const first = root.state.leaf;
  root.turn('rewound').state.leaf = first;
  const second = root.turn('two').state.leaf;
  forkOf(scratch, root).turn('x').turn('y').save();
  const fromA = root.turn('terminal A').state.leaf;
  root.state.leaf = second;
  root.turn('terminal B').meta({ type: 'last-prompt', leafUuid: fromA });
  const { key } = await session(root.save().id);
  await call('continue.clear', { session: key });
  expect(
    (await call('forks.family', { session: key })).map(({ link, from, to }) => `${link} ${from}-${to}`).toSorted(),
  ).toEqual(['clear 4-4', 'fork 2-4', 'rewound 1-2', 'root 0-4', 'split 2-3']);
});

test('similar prompts face each other, with a gap where one side did more', () => {
  expect(
    alignPrompts(
      ['use tokens for logout', 'run the auth tests'],
      ['use a table for logout', 'the migration fails', 'run the auth tests again'],
    ),
  ).toEqual([
    [0, 0],
    [null, 1],
    [1, 2],
  ]);
  expect(alignPrompts(['apples'], ['oranges', 'pears'])).toEqual([
    [0, 0],
    [null, 1],
  ]);
  const long = Array.from({ length: 900 }, (_, index) => `a${index} b${index} c${index}`);
  expect(
    alignPrompts(long, long.toSpliced(400, 5))
      .filter(([, right]) => right === null)
      .map(([left]) => left),
  ).toEqual([400, 401, 402, 403, 404]);
});

test('similar texts get word marks, and unrelated ones none', () => {
  const [left] = compareTexts('Log out using rotating tokens now.', 'Log out using a table now.');
  expect(left.segments.filter(([, differs]) => differs).map(([text]) => text)).toEqual(['rotating tokens']);
  expect(compareTexts('The cart total drifts.', 'Migrate every image bucket').map(({ segments }) => segments)).toEqual([
    null,
    null,
  ]);
});

test('a comparison rebuilds each side’s files and scores it, and `reprise diff` agrees with `show`', async () => {
  const { scratch, call, session } = openReprise();
  const [shared, created] = ['shared.ts', 'new.ts'].map((name) => join(scratch.project, name));
  const root = newTranscript(scratch).turn('baseline');
  root.read(shared, 'base\n');
  const [a, b] = [forkOf(scratch, root), forkOf(scratch, root, false)];
  a.prompt('try A');
  a.edit(shared, 'base\n', 'base', 'from A');
  a.write(created, 'one\ntwo\n');
  a.reply('A works.');
  b.prompt('try B');
  b.edit(shared, 'base\n', 'base', 'from B');
  b.bash('npm test', 'failing', 1);
  for (const each of [root, a, b]) each.save();
  const pair = { left: (await session(a.id)).key, right: (await session(b.id)).key };

  expect(await call('forks.compare', pair)).toMatchObject({
    sharedTurns: 1,
    differs: [true],
    scores: [
      { turns: 1, files: 2, added: 3, removed: 1, failedTools: 0 },
      { files: 1, failedTools: 1, shellCommands: 1, lastCommand: { exitCode: 1 } },
    ],
  });
  const lines = async (between) => (await call('forks.fileDiff', { ...pair, path: 'shared.ts', between }))[0].lines;
  expect([await lines('sides'), await lines('base-right')]).toEqual([
    ['-from A', '+from B'],
    ['-base', '+from B'],
  ]);
  expect(await call('forks.findings', { session: pair.left })).toMatch(/try A[^]*A works\.[^]*- shared\.ts\n- new\.ts/);

  const diff = await repriseJson(scratch, 'diff', a.id, b.id);
  expect(diff.files).toEqual([
    { path: created, left: 'one\ntwo\n', right: null },
    { path: shared, left: 'from A\n', right: 'from B\n' },
  ]);
  expect(diff.shared).toHaveLength(4);
  expect([...diff.shared, ...diff.right]).toEqual((await repriseJson(scratch, 'show', b.id)).items);
});

test('of two forks in one folder, the later one does not take the other’s edit for the fork point', async () => {
  const { scratch, call, session } = openReprise();
  const path = join(scratch.project, 'shared.ts');
  const root = newTranscript(scratch).turn('baseline').save();
  const [early, late] = [forkOf(scratch, root), forkOf(scratch, root)];
  early.turn('early').edit(path, 'base\n', 'base', 'early');
  late.state.time += 60_000;
  late.turn('late').edit(path, 'early\n', 'early', 'late');
  const pair = { left: (await session(late.save().id)).key, right: (await session(early.save().id)).key };
  expect(await call('forks.fileDiff', { ...pair, path: 'shared.ts', between: 'base-right' })).toMatchObject([
    { lines: ['-base', '+early'] },
  ]);
});

test('a shell command that writes in the original is reported, and unmerged work is not removed unasked', async () => {
  const { scratch, api, call, session, services } = await openWithClaude();
  scratch.write('.claude/settings.json', JSON.stringify({ permissions: { allow: ['Bash'] } }));
  await commitAll(scratch, 'start');
  api.on('stray', { tool: 'Bash', input: { command: `touch ${scratch.project}/stray; echo made > by-shell` } });
  const { key } = await session(newTranscript(scratch).turn('baseline').save().id);
  const [a, b] = await call('forks.explore', {
    session: key,
    prompts: ['stray', 'idle'],
    strategy: 'worktrees',
    mode: 'default',
  });
  const scores = async () => (await call('forks.compare', { left: a.key, right: b.key })).scores;
  await expect.poll(scores, SOON).toMatchObject([{ strayChanges: ['stray'], files: 1, added: 1 }, { files: 0 }]);

  await call('forks.removeWorktree', { session: b.key });
  await expect(call('forks.removeWorktree', { session: a.key })).rejects.toMatchObject({ code: 'unmerged' });
  expect([a, b].map(({ cwd }) => existsSync(cwd))).toEqual([true, false]);
  await call('forks.removeWorktree', { session: a.key, confirmed: true });
  expect(await git(scratch, ['show', `${a.worktreeBranch}:by-shell`])).toBe('made');
  expect(services.sessions.get(a.key).cwd).toBe(scratch.project);
});

test('outside git, forks run one at a time or in plan mode', async () => {
  const { scratch, api, call, session, live, finished } = await openWithClaude();
  const gate = Promise.withResolvers();
  api.on('first', { blocks: ['slow reply'], pause: gate.promise });
  const request = {
    session: (await session(newTranscript(scratch).turn('baseline').save().id)).key,
    prompts: ['first', 'second'],
    mode: 'acceptEdits',
  };
  expect(await call('forks.canIsolate', request)).toBe(false);
  await expect(call('forks.explore', { ...request, strategy: 'worktrees' })).rejects.toThrow('git repository');
  const [, second] = await call('forks.explore', { ...request, strategy: 'in-turn' });
  await expect.poll(() => api.turns.length, SOON).toBe(1);
  expect(await live(second.key)).toBeUndefined();
  gate.resolve();
  await finished(second.key);
  expect(api.lastSent()).toContain('second');
  for (const { key } of await call('forks.explore', { ...request, strategy: 'plan' }))
    expect((await finished(key)).mode).toBe('plan');
});

test('a session of many blocks is branched whole, and one past the limit is refused', async () => {
  const { scratch, call, session, texts } = openReprise();
  const parent = newTranscript(scratch);
  for (let turn = 0; turn < 40; turn++) parent.turn(`ask ${turn}`, `${turn} ${'é漢😀'.repeat(10_000)}`);
  const { key } = await session(parent.save().id);
  const branch = await call('forks.branch', { session: key });
  expect(await texts(branch.id)).toEqual(await texts(parent.id));

  const padding = `{"type":"progress","data":"${'x'.repeat(1_000_000)}"}\n`;
  for (let line = 0; line < 500; line++) appendFileSync(parent.path, padding);
  await expect(call('forks.branch', { session: key })).rejects.toThrow('over 500 MB');
});
