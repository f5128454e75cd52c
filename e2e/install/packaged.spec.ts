import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { projectRoot, windowFlags } from '../../build/runtime.js';
import { expect, expectReply, press, sessionRow, test, type } from '../harness/fixtures.ts';
import { displayEnv } from '../harness/launch.ts';
import { ELECTRON, runProgram } from '../harness/programs.ts';
import { newTranscript } from '../harness/transcripts.ts';

test('the packaged app works outside the checkout, in a window and without a display', async ({ scratch, api }) => {
  const folder = join(scratch.root, 'Reprise app');
  cpSync(join(projectRoot, 'dist', 'linux-unpacked'), folder, { recursive: true });
  const program = join(folder, 'reprise');
  const flags = windowFlags(ELECTRON);
  const archive = readFileSync(join(folder, 'resources', 'app.asar'));
  expect(archive.subarray(0, archive.readUInt32LE(4)).includes('claude-agent-sdk-linux')).toBe(false);
  const transcript = newTranscript(scratch).turn(
    'Packaged prompt',
    'A reply about narwhals\n\n```ts\nconst one = 1;\n```',
  );
  const bulky = newTranscript(scratch).turn('Bulky');
  for (let call = 0; call < 200; call++) bulky.bash('bulk', 'enough for the workers '.repeat(2500));
  for (const each of [transcript, bulky]) each.save();

  // The fuse makes this variable count for nothing.
  const headless = (...args) =>
    runProgram(
      program,
      [...flags.filter((flag) => flag === '--no-sandbox'), ...args],
      { ...scratch.env, ELECTRON_RUN_AS_NODE: '1' },
      scratch.home,
    );
  expect(JSON.parse((await headless('search', 'narwhal', '--json')).stdout)).toMatchObject([
    { sessionId: transcript.id },
  ]);
  expect(await headless('rename', transcript.id, 'packaged')).toMatchObject({ code: 0 });
  expect((await headless('export', transcript.id, '--format', 'html')).stdout).toContain('color:var(--shiki-token');

  const env = { ...scratch.env, ...displayEnv() };
  const app = spawn(program, [...flags, '--remote-debugging-port=0'], { env });
  try {
    let complaints = '';
    app.stderr.on('data', (text) => (complaints += text));
    await expect.poll(() => complaints).toContain('ws://');
    const browser = await chromium.connectOverCDP(/ws:\/\/\S+/.exec(complaints)[0]);
    const [context] = browser.contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    newTranscript(scratch).turn('Written later').save();
    await expect(sessionRow(page, 'Written later')).toBeVisible();
    await page.getByRole('combobox', { name: 'Search' }).fill('narwhal');
    await page.getByRole('option', { name: 'packaged' }).click();
    api.on('Go on', 'Packaged reply.');
    await type(page, 'Go on');
    await expectReply(page, 'Packaged reply.');

    expect(await runProgram(program, flags, env, scratch.home)).toMatchObject({ code: 0 });
    expect(context.pages()).toHaveLength(1);

    await press(page, 'Settings');
    const command = page.getByRole('checkbox', { name: 'Put the reprise command' });
    await command.click();
    await expect(command).toBeChecked();
    const { stdout } = await runProgram(
      join(scratch.home, '.local/bin/reprise'),
      ['list', '--json'],
      scratch.env,
      scratch.home,
    );
    expect(JSON.parse(stdout)).toHaveLength(3);
  } finally {
    const exited = once(app, 'exit');
    if (app.kill()) await exited;
  }
});
