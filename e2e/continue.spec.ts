import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { claudePrint, holdSession, prepareStore } from './harness/claude.ts';
import {
  answerMessageBoxes,
  chooseFromMenu,
  composer,
  conversation,
  expect,
  expectReply,
  heading,
  openSession,
  press,
  sessionRow,
  submitDialog,
  test,
  type,
} from './harness/fixtures.ts';
import { commitAll, git } from './harness/programs.ts';
import { createGate } from './harness/scripted-api.ts';
import { newTranscript } from './harness/transcripts.ts';

const NEVER = new Promise(() => {});
const message = (page) => composer(page).getByRole('textbox', { name: 'Message' });

test('the composer completes, takes an image, queues and interrupts, and no reply doubles or blinks', async ({
  scratch,
  api,
  launch,
}) => {
  scratch.write('src/shipping.ts', 'export const FREE_OVER = 5000;\n');
  scratch.write('.claude/commands/deploy.md', 'Deploy');
  const gate = createGate();
  api.on('Explain', { blocks: ['Unique reply text.'], pause: gate.promise });
  api.on('Queued one', { blocks: ['Endless reply'], pause: NEVER });
  const { page } = await openSession(scratch, launch);
  await message(page).pressSequentially('/dep');
  await expect(page.getByRole('option', { name: '/deploy' })).toBeVisible();
  await message(page).fill('');
  await message(page).pressSequentially('Explain @ship');
  await page.getByRole('option', { name: '@src/shipping.ts' }).click();
  await message(page).press('Shift+Enter');
  await message(page).pressSequentially('briefly');
  await message(page).evaluate(async (box) => {
    const canvas = new OffscreenCanvas(8, 8);
    canvas.getContext('2d');
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], 'shot.png', { type: 'image/png' }));
    box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(composer(page).getByRole('img', { name: 'Attachment 1' })).toBeVisible();
  await message(page).press('Enter');
  await expect(conversation(page).getByText('Unique', { exact: true })).toBeVisible();
  for (const part of ['FREE_OVER = 5000', '"type":"image"', String.raw`shipping.ts \nbriefly`])
    expect(api.lastSent()).toContain(part);

  const counts = await conversation(page).evaluateHandle((region) => {
    const seen = new Set();
    new MutationObserver(() => seen.add(region.textContent.split('Unique').length - 1)).observe(region, {
      childList: true,
      subtree: true,
      characterData: true,
    });
    return seen;
  });
  await type(page, 'Queued one');
  await expect(composer(page).getByText('Queued: Queued one')).toBeVisible();
  await heading(page).getByRole('button').click();
  await page.getByRole('textbox', { name: 'Session name' }).press('Escape');
  gate.open();
  await expect(conversation(page).getByText('Unique reply text.')).toBeVisible();
  await expect(conversation(page).getByText('Endless', { exact: true })).toBeVisible();
  await page.keyboard.press('Escape');
  await expectReply(page, 'Interrupted');
  expect(await counts.evaluate((seen) => [...seen])).toEqual([1]);
});

test('a draft survives a restart, and quitting mid-turn asks first and leaves no process', async ({
  scratch,
  api,
  launch,
}) => {
  api.on('Keep going', { blocks: ['Still working'], pause: NEVER });
  const { app, page } = await openSession(scratch, launch);
  await type(page, 'Keep going');
  await expect(conversation(page).getByText('Still', { exact: true })).toBeVisible();
  await message(page).fill('Half a thought');
  const pid = Number.parseInt(readdirSync(join(scratch.store, 'sessions')).find((name) => name.endsWith('.json')));
  await answerMessageBoxes(app, 0);
  await app.evaluate((electron) => electron.app.quit());
  await expect.poll(() => app.evaluate(({ dialog }) => dialog.asked.length)).toBe(1);
  expect(process.kill(pid, 0)).toBe(true);
  await answerMessageBoxes(app, 1);
  await app.close();
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  await expect(message((await launch()).page)).toHaveValue('Half a thought');
});

test('an untrusted folder needs a yes, a failure keeps the draft, and two sessions run at once', async ({
  scratch,
  api,
  launch,
}) => {
  prepareStore(scratch.store, []);
  scratch.env.CLAUDE_CODE_MAX_RETRIES = '0';
  const gate = createGate();
  api.on('Doomed', { error: { status: 401, type: 'authentication_error', message: 'invalid x-api-key' } });
  api.on('Slow', { blocks: ['Slow reply.'], pause: gate.promise });
  api.on('Brand new', 'Quick reply.');
  const { app, page } = await openSession(scratch, launch);
  await message(page).fill('Doomed');
  await expect(composer(page).getByRole('button', { name: 'Continue' })).toBeDisabled();
  await press(page, 'Trust this folder');
  await press(page, 'Continue');
  await expect(composer(page).getByRole('alert')).toContainText('not signed in');
  await expect(composer(page).getByRole('button', { name: 'Open in a terminal' })).toBeVisible();
  await expect(message(page)).toHaveValue('Doomed');

  await type(page, 'Slow');
  await chooseFromMenu(app, 'newSession');
  await submitDialog(page, 'Start');
  await expect(conversation(page).getByText('picker does not list')).toBeVisible();
  await type(page, 'Brand new');
  await expectReply(page, 'Quick reply.');
  await sessionRow(page, 'Working').click();
  gate.open();
  await expectReply(page, 'Slow reply.');
});

test('a session open in a terminal is followed, and continued on a branch', async ({ scratch, api, launch }) => {
  const { page, transcript } = await openSession(scratch, launch);
  const release = holdSession(scratch, transcript.id);
  await expect(sessionRow(page, 'Running in a terminal')).toBeVisible();
  transcript.turn('Typed in the terminal').save();
  await expect(conversation(page).getByText('Typed in the terminal')).toBeVisible();
  await press(page, 'Continue on a branch');
  await submitDialog(page, 'Branch');
  await expect(heading(page)).toHaveText('Earlier prompt (Branch)');
  api.on('On the branch', 'Branch reply.');
  await type(page, 'On the branch');
  await expectReply(page, 'Branch reply.');
  expect(api.lastSent()).toContain('Typed in the terminal');
  await release();
});

test('sweep, restore, continue, and on in the terminal', async ({ scratch, api, launch }) => {
  const { page, transcript } = await openSession(scratch, launch);
  await expect(conversation(page).getByText('Earlier reply')).toBeVisible();
  rmSync(transcript.path);
  await expect(sessionRow(page, 'Only in library')).toBeVisible();
  api.on('Back again', 'Restored reply.');
  await type(page, 'Back again');
  await expectReply(page, 'Restored reply.');
  await claudePrint(scratch, 'In the terminal', '--resume', transcript.id);
  expect(api.lastSent()).toMatch(/Earlier reply.*Restored reply.*In the terminal/);
});

test('a swept session whose worktree is gone goes on in the main one, and stays in the list', async ({
  scratch,
  api,
  launch,
}) => {
  await commitAll(scratch, 'start');
  await git(scratch, ['worktree', 'add', '../hooks']);
  const first = await openSession(scratch, launch, { cwd: join(scratch.home, 'hooks') });
  await expect(conversation(first.page).getByText('Earlier reply')).toBeVisible();
  await first.page.getByRole('navigation').getByRole('button', { name: 'hooks' }).click();
  await first.app.close();
  rmSync(first.transcript.path);
  await git(scratch, ['worktree', 'remove', '../hooks']);

  const { page } = await launch();
  await expect(message(page)).toHaveAttribute('placeholder', /restore it to Claude Code/);
  await press(page, 'Use the main worktree');
  api.on('Back again', 'Restored reply.');
  await type(page, 'Back again');
  await expectReply(page, 'Restored reply.');
  expect(api.lastSent()).toContain('Earlier reply');
  await expect(sessionRow(page, 'Earlier prompt')).toContainText('shop');
});

test('typed commands do what the buttons do, and a limit offers a higher one', async ({ scratch, api, launch }) => {
  const file_path = scratch.write('a.txt', 'text\n');
  api.on('Read twice', { tool: 'Read', input: { file_path } }, 'Unreached.');
  api.on('Continue where you stopped', 'Carried on.');
  const { app, page } = await openSession(scratch, launch);
  await type(page, '/rename typed-name');
  await expect(heading(page)).toHaveText('typed-name');
  await type(page, '/context');
  await expect(page.getByRole('tabpanel')).toContainText('Largest items (estimated)');
  await type(page, '/branch typed-branch');
  await expect(heading(page)).toHaveText('typed-branch');
  await type(page, '/resume typed-name');
  await expect(heading(page)).toHaveText('typed-name');
  expect(api.turns).toEqual([]);

  await chooseFromMenu(app, 'launchOptions');
  await page.getByRole('spinbutton', { name: 'Turn limit' }).fill('1');
  await submitDialog(page, 'Save');
  await type(page, 'Read twice');
  await press(page, 'Continue with 2 turns');
  await expectReply(page, 'Carried on.');
});

test('a large, idle session offers to resume from a summary, and compacts on a branch if asked', async ({
  scratch,
  api,
  launch,
}) => {
  const large = newTranscript(scratch, { startAt: Date.now() - 7_200_000 });
  large.state.tokens = 120_000;
  large.turn('Large session').turn('Second turn').save();
  const { page } = await launch();
  await sessionRow(page, 'Large session').click();
  await press(page, 'Compact');
  await page.getByRole('textbox', { name: 'Instructions' }).fill('keep the schema');
  await page.getByRole('checkbox', { name: 'Compact a new branch' }).check();
  await submitDialog(page, 'Compact');
  await expectReply(page, 'Compacted · ');
  await expect(heading(page)).toHaveText('Large session (Branch)');
  expect(JSON.stringify(api.compactions)).toContain('keep the schema');
  await conversation(page).getByRole('button', { name: 'Large session' }).click();
  await press(page, 'Resume from a summary');
  await expectReply(page, 'Compacted · ');
  expect(api.compactions).toHaveLength(2);
});
