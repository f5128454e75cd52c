import { existsSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useScratch } from '../harness/library.ts';
import { COMMAND_LINE, NODE, reprise, repriseJson, runProgram } from '../harness/programs.ts';
import { newTranscript } from '../harness/transcripts.ts';

test('import, list, show, search, stale, rename, branch, export, restore and forget', async () => {
  const scratch = useScratch();
  const transcript = newTranscript(scratch).turn('Find the walrus', 'Looking.');
  const at = transcript.state.leaf;
  const file = scratch.write('a.txt', 'new\n');
  transcript.read(file, 'old\n');
  const { id, path } = transcript.save();

  expect(await repriseJson(scratch, 'import')).toMatchObject({
    sessions: 1,
    bytes: transcript.text().length,
    usage: { inputTokens: 12 },
  });
  expect(await repriseJson(scratch, 'list')).toMatchObject([
    {
      id,
      title: 'Find the walrus',
      name: null,
      cwd: scratch.project,
      gitBranch: 'main',
      hidden: false,
      inStore: true,
      running: false,
      parentId: null,
      damagedLines: 0,
    },
  ]);
  expect((await repriseJson(scratch, 'show', id.slice(0, 6))).items.map(({ kind }) => kind)).toEqual([
    'prompt',
    'reply',
    'tool_use',
    'tool_result',
  ]);
  expect(await repriseJson(scratch, 'search', 'LOOKING')).toMatchObject([
    { sessionId: id, uuid: at, snippet: 'Looking.' },
  ]);
  expect(await repriseJson(scratch, 'stale', id)).toMatchObject({
    advice: 'resume-with-notice',
    notice: expect.stringContaining(file),
    files: [{ path: file, state: 'changed', scope: 'context' }],
  });
  expect(await repriseJson(scratch, 'rename', id, 'walrus hunt')).toEqual({ id, name: 'walrus hunt' });
  const branch = await repriseJson(scratch, 'branch', 'walrus hunt', '--at', at, '--name', 'side');
  expect(branch.parentId).toBe(id);
  expect((await repriseJson(scratch, 'show', 'side', '--context')).items).toHaveLength(2);

  const original = readFileSync(path);
  rmSync(path);
  expect((await reprise(scratch, ['export', id, '--format', 'jsonl', '--no-redact'])).bytes.equals(original)).toBe(
    true,
  );
  expect(await repriseJson(scratch, 'restore', id)).toEqual({ id, path });
  expect(readFileSync(path).equals(original)).toBe(true);

  expect(await reprise(scratch, ['forget', id])).toMatchObject({ code: 2, stderr: expect.stringContaining('side') });
  await repriseJson(scratch, 'forget', id, '--yes');
  expect(await repriseJson(scratch, 'list', '--all')).toMatchObject([{ id: branch.id }]);
  expect(existsSync(path)).toBe(true);
});

test('list hides automated sessions unless asked, and --dir tells colliding folders apart', async () => {
  const scratch = useScratch();
  const [dash, underscore] = ['/p/my-shop', '/p/my_shop'].map((cwd) =>
    newTranscript(scratch, { cwd }).turn(cwd).save(),
  );
  const scripted = newTranscript(scratch);
  scripted.prompt('nightly', { entrypoint: 'sdk-cli' });
  scripted.save();
  const ids = async (...args) => (await repriseJson(scratch, 'list', ...args)).map(({ id }) => id).toSorted();
  expect(await ids()).toEqual([dash.id, underscore.id].toSorted());
  expect(await ids('--all')).toContain(scripted.id);
  expect(await ids('--dir', '/p/my_shop')).toEqual([underscore.id]);
});

test('wrong usage exits with 2, and a failure with 1 and its cause', async () => {
  const scratch = useScratch();
  const twins = [0, 1].map(() => newTranscript(scratch).turn('hello'));
  for (const twin of twins) {
    twin.name('twin');
    twin.save();
  }
  for (const args of [['nonsense'], ['show'], ['list', '--bogus'], ['search', 'a', '--limit', 'x']])
    expect((await reprise(scratch, args)).code).toBe(2);
  expect(await reprise(scratch, ['show', 'nobody'])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('No session'),
  });
  expect(await reprise(scratch, ['rename', twins[0].id, ' '])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cannot be empty'),
  });
  const { code, stderr } = await reprise(scratch, ['show', 'twin']);
  expect(code).toBe(1);
  for (const { id } of twins) expect(stderr).toContain(id);
});

test('list gives the time of day where the user is', async () => {
  const scratch = useScratch();
  newTranscript(scratch, { startAt: Date.parse('2026-07-01T20:00:00Z') })
    .turn('Late')
    .save();
  scratch.env.TZ = 'Asia/Kolkata';
  expect((await reprise(scratch, ['list'])).stdout).toContain('  2026-07-02 01:30  Late');
});

test('an HTML export colours its code, and the command ends', async () => {
  const scratch = useScratch();
  const { id } = newTranscript(scratch).turn('Show me', '```ts\nconst one = 1;\n```').save();
  const { code, stdout } = await reprise(scratch, ['export', id, '--format', 'html']);
  expect(code).toBe(0);
  expect(stdout).toContain('<span style="color:var(--shiki-token-keyword)">const</span>');
});

test('control sequences in a transcript do not reach the terminal', async () => {
  const scratch = useScratch();
  const { id } = newTranscript(scratch).turn('\u001b]0;owned\u0007title \u001b[2Jwiped').save();
  for (const args of [['list'], ['show', id], ['search', 'wiped']]) {
    const { stdout } = await reprise(scratch, args);
    expect(stdout).toContain('wiped');
    expect(stdout).not.toContain('\u001b');
  }
});

test('on a Node that is too old, the command says so and touches nothing', async () => {
  const scratch = useScratch();
  const older = '--import=data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.19.0"})';
  expect(await runProgram(NODE, [older, COMMAND_LINE, 'import'], scratch.env, scratch.home)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs Node >=26'),
  });
  expect(existsSync(scratch.env.REPRISE_HOME)).toBe(false);
});
