import { chmodSync, mkdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { listRunning } from '../main/claude/running.ts';
import { claudePrint, holdSession, prepareStore } from './harness/claude.ts';
import {
  answerPathDialogs,
  chooseFromMenu,
  clipboardText,
  expect,
  press,
  sessionRow,
  test,
} from './harness/fixtures.ts';
import { reprise, runProgram } from './harness/programs.ts';
import { writeFile } from './harness/scratch.ts';
import { newTranscript } from './harness/transcripts.ts';

function awkwardProject(scratch) {
  const cwd = join(scratch.home, `it's a "shop" $HOME \`id\``);
  mkdirSync(cwd);
  prepareStore(scratch.store, [cwd]);
  return cwd;
}

test('Open in terminal starts the real CLI in a real xterm, in the right directory and store', async ({
  scratch,
  api,
  launch,
}) => {
  const cwd = awkwardProject(scratch);
  const { id } = newTranscript(scratch, { cwd }).turn('Awkward path').save();
  const pidFile = join(scratch.home, 'xterm.pid');
  const terminal = writeFile(join(scratch.home, 'my terminal'), `#!/bin/sh\necho $$ > ${pidFile}\nexec xterm "$@"\n`);
  chmodSync(terminal, 0o700);
  const { app, page } = await launch();
  await sessionRow(page, 'Awkward path').click();
  await answerPathDialogs(app, terminal);
  await chooseFromMenu(app, 'settings');
  await press(page, 'Choose a terminal');
  await expect(page.getByRole('combobox', { name: 'Terminal' })).toHaveValue(terminal);
  await page.keyboard.press('Escape');

  await press(page, 'Terminal');
  try {
    await expect(sessionRow(page, 'Running in a terminal')).toBeVisible();
    const [running] = listRunning(scratch.store);
    expect(running.sessionId).toBe(id);
    expect(readlinkSync(`/proc/${running.pid}/cwd`)).toBe(cwd);
    expect(api.turns).toEqual([]);
  } finally {
    for (const { pid } of listRunning(scratch.store)) process.kill(pid, 'SIGKILL');
    process.kill(Number(readFileSync(pidFile, 'utf8')));
  }
});

test('the copied command and `reprise resume` restore, quote, and give Claude the notice', async ({
  scratch,
  api,
  launch,
}) => {
  const cwd = awkwardProject(scratch);
  const file = writeFile(join(cwd, 'a.txt'), 'new\n');
  const transcript = newTranscript(scratch, { cwd }).turn('Earlier prompt');
  transcript.read(file, 'old\n');
  transcript.reply('Read it.');
  transcript.save();
  const { app, page } = await launch();
  await sessionRow(page, '1 changed').click();
  await chooseFromMenu(app, 'copyCommand');
  await expect.poll(() => clipboardText(app)).toContain(`claude --resume ${transcript.id}`);
  const { CLAUDE_CONFIG_DIR: _, ...bare } = scratch.env;
  await runProgram('/bin/sh', ['-c', `${await clipboardText(app)} -p 'From the clipboard'`], bare, '/');
  expect(api.lastSent()).toMatch(/Earlier prompt.*a\.txt: changed, line 1/);

  writeFile(file, 'new\nnewer\n');
  await expect(sessionRow(page, 'From the clipboard')).toBeVisible();
  await app.close();
  await reprise(scratch, ['import']);
  rmSync(transcript.path);
  const { code, stderr } = await reprise(scratch, ['resume', transcript.id], 'From reprise resume');
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('1 of 1 file changed') });
  expect(api.lastSent()).toMatch(/From the clipboard.*a\.txt: changed, lines 1–2/);
});

test('a background session is attached to, not resumed', async ({ scratch }) => {
  const { id } = newTranscript(scratch).turn('Nightly audit').save();
  const release = holdSession(scratch, id, { kind: 'bg' });
  expect((await reprise(scratch, ['resume', id, '--print'])).stdout).toContain(`claude attach ${id.slice(0, 8)}`);
  await release();
});

test('the hook that Settings installs tells a resumed Claude once', async ({ scratch, api, launch }) => {
  const file = scratch.write('a.txt', 'old\n');
  api.on('Inspect', { tool: 'Read', input: { file_path: file } });
  const id = await claudePrint(scratch, 'Inspect');
  const { app, page } = await launch();
  await expect(page.getByRole('navigation')).toBeVisible();
  await chooseFromMenu(app, 'settings');
  const hook = page.getByRole('checkbox', { name: 'adds a hook' });
  await hook.click();
  await expect(hook).toBeChecked();
  scratch.write('a.txt', 'new\n');
  for (const prompt of ['First resume', 'Second resume']) await claudePrint(scratch, prompt, '--resume', id);
  expect(api.lastSent().split(`${file}: changed`)).toHaveLength(2);
  await hook.click();
  await expect(hook).not.toBeChecked();
  expect(JSON.parse(readFileSync(join(scratch.store, 'settings.json'), 'utf8'))).toEqual({});
});
