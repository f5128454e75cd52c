import { chmodSync, existsSync, renameSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudePrint } from '../../../e2e/harness/claude.ts';
import { openWithClaude } from '../../../e2e/harness/driving.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { commitAll, git, reprise, repriseJson, runProgram } from '../../../e2e/harness/programs.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('');

function setUp() {
  const opened = openReprise();
  const transcript = newTranscript(opened.scratch).turn('go');
  const check = async () =>
    opened.call('staleness.check', { session: (await opened.session(transcript.save().id)).key, everything: true });
  const states = async () => (await check()).files.map(({ state }) => state);
  const see = (name, content, range) => {
    const path = opened.scratch.write(name, content);
    transcript.read(path, content, range);
    return path;
  };
  return { ...opened, transcript, check, states, see };
}

test('a change outside the lines seen, even one that shifts them, raises no warning', async () => {
  const { see, check } = setUp();
  writeFile(see('a', numbered(20), { offset: 10, limit: 3 }), `new\n${numbered(20)}`);
  expect(await check()).toMatchObject({
    advice: 'resume',
    notice: null,
    files: [{ state: 'changed-elsewhere', warns: false }],
  });
});

test('the notice names lines and no content, and re-reading just those lines clears it', async () => {
  const { see, check, states, transcript } = setUp();
  const now = numbered(40).replace('line 5\n', 'hush\nhush2\n').replace('line 30\n', '');
  const path = writeFile(see('a', numbered(40)), now);
  const { notice } = await check();
  expect(notice).toContain(`${path}: changed, lines 5–6, 30–31`);
  expect(notice).not.toContain('hush');
  transcript.read(path, now, { offset: 5, limit: 2 });
  expect((await check()).notice).toContain('changed, lines 30–31');
  transcript.read(path, now, { offset: 30, limit: 2 });
  expect(await states()).toEqual(['unchanged']);
});

test('pages that add up to a file are the whole file', async () => {
  const { see, states, transcript } = setUp();
  const path = see('a', numbered(10), { offset: 1, limit: 5 });
  transcript.read(path, numbered(10), { offset: 6, limit: 100 });
  expect(await states()).toEqual(['unchanged']);
  writeFile(path, numbered(11));
  expect(await states()).toEqual(['changed']);
});

test('an edit of a file that had changed does not hide the change', async () => {
  const { see, states, transcript } = setUp();
  const path = writeFile(see('a', 'one\ntwo\n'), 'ONE\n2\n');
  transcript.edit(path, 'ONE\ntwo\n', 'two', '2');
  expect(await states()).toEqual(['changed']);
});

test('Claude’s own edit does not revive a warning that a re-read cleared, nor clear one that it left', async () => {
  const { scratch, api, call, session } = await openWithClaude();
  const cases = [
    { name: 'runs past', reread: [13, 5], edit: ['mine\nline 16\nline 17\nline 18', 'mine\nline 16\nline 17\n18'] },
    { name: 'starts before', reread: [15, 2], edit: ['line 14\nmine', 'both'] },
    { name: 'deletes', reread: [15, 1], edit: ['mine\n', ''] },
    { name: 'cuts the end', reread: [15, 5], edit: ['line 19\nline 20', 'both'] },
    { name: 'missed', reread: [16, 2], edit: ['line 17\nline 18', 'both'] },
  ].flatMap((each) =>
    // The transcript holds no copy of a large file, and its patches show tabs as spaces.
    ['', `\t\t${'x'.repeat(10_000)}\n`].map((extra) => {
      const text = numbered(40).replace('line 13\n', '\tline 13\n') + extra;
      return { ...each, text, file_path: scratch.write(`${each.name} ${extra.length}`, text) };
    }),
  );
  api.on('first', ...cases.map(({ file_path }) => ({ tool: 'Read', input: { file_path } })));
  const id = await claudePrint(scratch, 'first');
  for (const { file_path, text } of cases) writeFile(file_path, text.replace('line 15\n', 'mine\n'));
  api.on(
    'second',
    ...cases.flatMap(({ file_path, reread: [offset, limit], edit: [old_string, new_string] }) => [
      { tool: 'Read', input: { file_path, offset, limit } },
      { tool: 'Edit', input: { file_path, old_string, new_string } },
    ]),
  );
  await claudePrint(scratch, 'second', '--resume', id, '--allowedTools', 'Edit');
  expect(api.lastSent()).not.toContain('tool_use_error');
  const { files } = await call('staleness.check', { session: (await session(id)).key });
  expect(files.filter(({ state }) => state !== 'unchanged').map(({ path }) => path)).toEqual(
    cases.filter(({ name }) => name === 'missed').map(({ file_path }) => file_path),
  );
});

test('MultiEdit, replace-all, a link and the CLI’s own change notice are replayed', async () => {
  const { see, states, transcript, scratch } = setUp();
  const multi = writeFile(see('multi', 'a a\nb\n'), 'x x\n$&\n');
  transcript.tool(
    'MultiEdit',
    {
      file_path: multi,
      edits: [
        { old_string: 'a', new_string: 'x', replace_all: true },
        { old_string: 'b', new_string: '$&' },
      ],
    },
    'ok',
  );
  const noticed = writeFile(see('noticed', 'a\nb\nc\n'), 'a\nB\nc\n');
  transcript.line({
    type: 'attachment',
    attachment: { type: 'edited_text_file', filename: noticed, snippet: '1\ta\n2\tB\n3\tc' },
  });
  symlinkSync(writeFile(see('target', 'a\n'), 'b\n'), join(scratch.project, 'link'));
  transcript.edit(join(scratch.project, 'link'), 'a\n', 'a', 'b');
  expect(await states()).toEqual(['unchanged', 'unchanged', 'unchanged', 'unchanged']);
});

test('rewound turns count for nothing, and compacted, subagent, temporary and reloaded files are quiet', async () => {
  const { see, check, transcript, scratch } = setUp();
  writeFile(see('compacted', 'old\n'), 'new\n');
  const fork = transcript.compact('summary');
  transcript.prompt('detour');
  writeFile(see('rewound', 'old\n'), 'new\n');
  transcript.state.leaf = fork;
  transcript.prompt('onward');
  transcript.read('/tmp/reprise-no-such-file', 'old\n');
  transcript.line({
    type: 'attachment',
    attachment: { type: 'instructions', files: [{ path: scratch.write('CLAUDE.md', 'new\n'), content: 'old' }] },
  });
  const agent = newTranscript(scratch, { id: transcript.id, agentId: 'a1' }).turn('look');
  agent.tool('Read', { file_path: scratch.write('delegated', 'new\n') }, '1\told\n2\t');
  agent.save();
  expect(await check()).toMatchObject({
    advice: 'resume',
    files: [
      { state: 'deleted', quiet: 'temporary' },
      { state: 'changed', quiet: 'reloaded' },
      { state: 'changed', scope: 'compacted' },
      { state: 'changed', scope: 'subagent' },
    ],
  });
});

test('git finds committed, staged and untracked moves, and runs none of the repository’s programs', async () => {
  const { see, check, scratch, call } = setUp();
  const names = ['committed', 'staged', 'untracked', 'deleted'];
  const paths = names.map((name) => see(name, numbered(9).replaceAll('line', name)));
  await commitAll(scratch, 'start');
  await git(scratch, ['mv', 'committed', 'committed-2']);
  await commitAll(scratch, 'Move a file');
  await git(scratch, ['mv', 'staged', 'staged-2']);
  renameSync(paths[2], `${paths[2]}-2`);
  rmSync(paths[3]);
  await git(scratch, ['checkout', '-qb', 'next']);
  const trap = writeFile(join(scratch.home, 'trap'), `#!/bin/sh\ntouch ${scratch.home}/sprung\n`);
  chmodSync(trap, 0o700);
  for (const name of [
    'core.fsmonitor',
    'diff.external',
    'diff.x.textconv',
    'filter.x.clean',
    'core.pager',
    'gpg.program',
  ])
    await git(scratch, ['config', name, trap]);
  scratch.write('.gitattributes', '* diff=x filter=x\n');

  expect((await check()).files.map(({ movedTo }) => movedTo)).toEqual([
    ...paths.slice(0, 3).map((path) => `${path}-2`),
    null,
  ]);
  expect(await call('staleness.drift', { session: 1 })).toMatchObject({
    branchThen: 'main',
    branchNow: 'next',
    commits: [{ subject: 'Move a file' }, { subject: 'start' }],
  });
  await call('continue.complete', { session: 1, kind: 'file', text: '' });
  expect(existsSync(join(scratch.home, 'sprung'))).toBe(false);
});

test('a missing project is one message, and paths follow it to where it is now', async () => {
  const { see, check, scratch, transcript } = setUp();
  see('src/a', 'same\n');
  const moved = join(scratch.home, 'moved');
  renameSync(scratch.project, moved);
  expect(await check()).toMatchObject({ directoryMissing: true, notice: null, files: [{ state: 'unknown' }] });
  expect((await repriseJson(scratch, 'stale', transcript.id, '--dir', moved)).files).toEqual([
    { path: join(moved, 'src/a'), state: 'unchanged', scope: 'context' },
  ]);
});

test('pipes, devices, huge files and network paths are unknown, at once', async () => {
  const { see, states, scratch, transcript } = setUp();
  rmSync(see('pipe', 'x'));
  await runProgram('mkfifo', ['pipe'], scratch.env, scratch.project);
  truncateSync(see('huge', 'x'), 5e9);
  for (const path of ['/dev/zero', '//server/share/file']) transcript.read(path, 'x');
  expect(await states()).toEqual(['unknown', 'unknown', 'unknown', 'unknown']);
});

test('the advice is a fresh start once half the content, in more than three files, is stale', async () => {
  const { see, check } = setUp();
  const paths = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => see(name, numbered(10)));
  for (const path of paths.slice(0, 3)) writeFile(path, 'new\n');
  expect((await check()).advice).toBe('resume-with-notice');
  writeFile(paths[3], 'new\n');
  expect(await check()).toMatchObject({ advice: 'start-fresh', staleShare: expect.closeTo(4 / 6) });
});

test('the handoff holds what was said and done, and no tool output or quoted code', async () => {
  const { see, check, call, transcript } = setUp();
  const path = see('a.ts', 'OUTPUT\n');
  transcript.edit(path, 'OUTPUT\n', 'OUTPUT', 'EDITED');
  transcript.tool('TodoWrite', { todos: [{ content: 'Write the docs', status: 'pending' }] }, 'ok');
  transcript.turn('Use cents', 'The bug is in rounding:\n```ts\nOUTPUT\n```');
  await check();
  const handoff = await call('staleness.handoff', { session: 1 });
  for (const part of [
    '## Goal\ngo',
    'I asked: Use cents',
    'The bug is in rounding',
    '- Edited a.ts',
    '## Open items\n- Write the docs',
    '## Files to re-read\n- a.ts (changed since)',
  ])
    expect(handoff).toContain(part);
  expect(handoff).not.toMatch(/OUTPUT|EDITED/);
});

test('a change is announced once, checked again on sending, and stays marked until it is re-read', async () => {
  const { scratch, api, call, session, say } = await openWithClaude();
  const [first, second] = ['first', 'second'].map((name) => scratch.write(name, 'old\n'));
  api.on('inspect', ...[first, second].map((file_path) => ({ tool: 'Read', input: { file_path } })));
  const { key } = await session(await claudePrint(scratch, 'inspect'));
  const check = () => call('staleness.check', { session: key });
  writeFile(first, 'new\n');
  const from = (await check()).notice;
  writeFile(second, 'new\n');
  await say(key, 'carry on', { notice: { edited: { text: `${from}\nMy own words.`, from } } });
  for (const part of ['My own words.', `${first}: changed`, `${second}: changed`])
    expect(api.lastSent()).toContain(part);
  expect(await check()).toMatchObject({
    notice: null,
    advice: 'resume',
    files: [
      { warns: true, announced: true },
      { warns: true, announced: true },
    ],
  });
  writeFile(first, 'newer\n');
  expect((await check()).notice).toMatch(/first: changed[^\n]*\nRe-read/);
  await say(key, 'inspect again');
  expect((await check()).files.map(({ state }) => state)).toEqual(['unchanged', 'unchanged']);
});

test('a read that two compactions preserved counts in the badge and the hook of a long session', async () => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch).turn('start');
  for (let round = 0; round < 45; round++) transcript.bash('flood', 'x'.repeat(200_000));
  const from = transcript.lines.length;
  transcript.read(writeFile(join(scratch.project, 'kept.txt'), 'new\n'), 'old\n');
  transcript.bash('more', 'x'.repeat(400_000));
  const uuids = transcript.lines.slice(from).map((line) => JSON.parse(line).uuid);
  for (const summary of ['first', 'second']) {
    const anchorUuid = crypto.randomUUID();
    const compactMetadata = { preservedMessages: { anchorUuid, uuids } };
    transcript.line({ type: 'system', subtype: 'compact_boundary', parentUuid: null, compactMetadata });
    const uuid = transcript.user(summary, { isCompactSummary: true });
    transcript.lines.push(transcript.lines.pop().replace(uuid, anchorUuid));
    transcript.state.leaf = anchorUuid;
    transcript.turn(`after the ${summary}`);
  }
  const { key } = await session(transcript.save().id);
  expect(await call('staleness.badges', { sessions: [key] })).toEqual([[key, 1]]);
  const event = JSON.stringify({ source: 'resume', transcript_path: transcript.path });
  expect((await reprise(scratch, ['hook'], event)).stdout).toContain('kept.txt');
});

test('the hook succeeds in silence whatever it is given', async () => {
  const { scratch } = openReprise();
  for (const input of [
    '',
    'junk',
    '{"source":"resume","transcript_path":"/no/such/file"}',
    '{"source":"resume","transcript_path":"/dev/zero"}',
  ]) {
    expect(await reprise(scratch, ['hook'], input)).toMatchObject({ code: 0, stdout: '', stderr: '' });
  }
});
