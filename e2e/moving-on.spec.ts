// What is selected, typed or under way when the user turns to something else.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  chooseFromMenu,
  composer,
  conversation,
  expect,
  expectReply,
  heading,
  pidOf,
  press,
  project,
  sessionRow,
  test,
  type,
} from './harness/fixtures.ts';
import { newTranscript } from './harness/transcripts.ts';

const draft = (page) => composer(page).getByRole('textbox', { name: 'Message' });

function sessionIn(scratch, folder, prompt, daysAgo = 1) {
  const cwd = join(scratch.home, folder);
  mkdirSync(cwd, { recursive: true });
  return newTranscript(scratch, { cwd, startAt: Date.now() - daysAgo * 86_400_000 })
    .turn(prompt)
    .save();
}

/** Runs `work` while the engine answers nothing, and then sends it `signal`. */
async function whileEngineWaits(app, signal, work) {
  const pid = await pidOf(app, 'Reprise engine');
  process.kill(pid, 'SIGSTOP');
  try {
    await work();
  } finally {
    process.kill(pid, signal);
  }
}

test('commands reach only sessions that the list shows', async ({ scratch, launch }) => {
  sessionIn(scratch, 'alpha', 'Alpha one');
  sessionIn(scratch, 'beta', 'Beta one', 2);
  sessionIn(scratch, 'beta', 'Beta two', 3);
  const { app, page } = await launch();
  async function expectForgetToName(...texts) {
    await chooseFromMenu(app, 'forget');
    await expect(page.getByRole('dialog').locator('h2, li')).toHaveText(texts);
    await press(page, 'Cancel');
  }
  await sessionRow(page, 'Alpha one').click();
  await page.keyboard.press('Control+a');
  await expectForgetToName('Forget 3 sessions?', 'Alpha one', 'Beta one', 'Beta two');
  await project(page, /^alpha/).click();
  await expectForgetToName('Forget “Alpha one”?');

  await project(page, /^beta/).click();
  await page.getByRole('tree').press('Control+a');
  await expect(heading(page)).toHaveText('Beta one');
  await sessionRow(page, 'Beta two').click({ button: 'right' });
  await page.getByRole('menuitem', { name: /^Rename/ }).click();
  await expect(page.getByRole('textbox', { name: 'Session name' })).toHaveValue('Beta two');
  await page.keyboard.press('Escape');
  await expectForgetToName('Forget 2 sessions?', 'Beta one', 'Beta two');
  await page.locator('#search').fill('alpha');
  await expectForgetToName('Forget “Beta two”?');
});

test('in a comparison, commands leave the session behind it alone', async ({ scratch, launch }) => {
  for (const [age, prompt] of ['Left', 'Right'].entries()) sessionIn(scratch, 'alpha', prompt, 1 + age);
  const { app, page } = await launch();
  await sessionRow(page, 'Left').click();
  await page.keyboard.press('Control+a');
  await chooseFromMenu(app, 'compare');
  await expect(heading(page)).toHaveText('Compare');
  for (const keys of ['Control+Shift+E', 'Control+r', 'Control+e']) await page.keyboard.press(keys);
  await expect(page.getByRole('dialog', { name: 'Export the comparison' })).toBeVisible();
  await expect(page.getByText('Archived')).toBeHidden();
  await press(page, 'Cancel');
  await press(page, 'Sessions');
  await expect(heading(page)).toHaveText('Left');
  await expect(page.getByRole('treeitem', { selected: true })).toHaveCount(2);
});

test('a branch that is ready after the user has moved on is offered, not opened', async ({ scratch, launch }) => {
  for (const prompt of ['Alpha one', 'Beta one']) newTranscript(scratch).turn(prompt).save();
  const { app, page } = await launch();
  await sessionRow(page, 'Alpha one').click();
  await press(page, 'Branch');
  await whileEngineWaits(app, 'SIGCONT', async () => {
    await page.getByRole('dialog').getByRole('button', { name: 'Branch', exact: true }).click();
    await press(page, 'Hide');
    await sessionRow(page, 'Beta one').click();
    await draft(page).pressSequentially('Do not ');
  });
  await expect(page.getByText('Branched to')).toBeVisible();
  await page.keyboard.type('delete it');
  await expect(draft(page)).toHaveValue('Do not delete it');
  await expect(heading(page)).toHaveText('Beta one');
  await press(page, 'Open');
  await expect(heading(page)).toHaveText('Alpha one (Branch)');
});

test('a prompt typed straight after /branch waits for the branch', async ({ scratch, api, launch }) => {
  newTranscript(scratch).turn('Alpha one').save();
  api.on('Try the risky way', 'Tried.');
  const { app, page } = await launch();
  await sessionRow(page, 'Alpha one').click();
  await whileEngineWaits(app, 'SIGCONT', async () => {
    await type(page, '/branch risky');
    await draft(page).pressSequentially('Try the\n');
  });
  await expect(heading(page)).toHaveText('risky');
  await expect(draft(page)).toBeFocused();
  await page.keyboard.type(' risky way\n');
  await expectReply(page, 'Tried.');
  await sessionRow(page, /^Alpha one/).click();
  await expect(conversation(page).locator('.row')).toHaveCount(2);
  await expect(draft(page)).toHaveValue('');
});

test('an open dialog keeps its choice through a menu command and a new session', async ({ scratch, launch }) => {
  sessionIn(scratch, 'alpha', 'Alpha one');
  sessionIn(scratch, 'beta', 'Beta one', 2);
  const { app, page } = await launch();
  await sessionRow(page, 'Alpha one').click();
  await page.keyboard.press('Control+n');
  const folder = page.getByRole('combobox', { name: 'Project' });
  await folder.selectOption({ index: 1 });
  await chooseFromMenu(app, 'shortcuts');
  sessionIn(scratch, 'beta', 'Beta two', 0);
  await expect(page.getByText('Beta two').first()).toBeAttached();
  await expect(folder.locator(':checked')).toContainText('beta');
  await press(page, 'Start');
  await expect(page.locator('.session-header')).toContainText('New sessionbeta');
});

test('the notice and a half-written answer are still there after a look at another session', async ({
  scratch,
  api,
  launch,
}) => {
  const stale = newTranscript(scratch).turn('Alpha one');
  for (const name of ['a.js', 'b.js', 'c.js']) stale.read(scratch.write(name, 'new text\n'), 'old text\n');
  stale.save();
  newTranscript(scratch).turn('Beta one').save();
  const options = ['Red', 'Blue'].map((label) => ({ label, description: 'A colour' }));
  const questions = [{ question: 'Which?', header: 'Pick', multiSelect: true, options }];
  api.on('Ask me', { tool: 'AskUserQuestion', input: { questions } }, 'Thanks.');
  const { page } = await launch();
  const tell = page.getByRole('checkbox', { name: 'Tell Claude which ones' });
  await sessionRow(page, 'Alpha one').click();
  await tell.uncheck();
  await sessionRow(page, 'Beta one').click();
  await type(page, 'Ask me');
  await page.getByRole('checkbox', { name: 'Blue' }).check();
  await page.getByRole('textbox', { name: 'Another answer' }).fill('Teal');

  await sessionRow(page, 'Alpha one').click();
  await expect(tell).not.toBeChecked();
  await sessionRow(page, 'Beta one').click();
  await expect(page.getByRole('checkbox', { name: 'Blue' })).toBeChecked();
  await expect(page.getByRole('textbox', { name: 'Another answer' })).toHaveValue('Teal');
  await press(page, 'Answer');
  await expectReply(page, 'Thanks.');
  expect(api.lastSent()).toContain('Blue, Teal');
});

test('typing before a saved draft has loaded adds to it, even if the engine dies meanwhile', async ({
  scratch,
  launch,
}) => {
  for (const prompt of ['Alpha one', 'Beta one']) newTranscript(scratch).turn(prompt).save();
  const { app, page } = await launch();
  await sessionRow(page, 'Alpha one').click();
  await draft(page).fill('From before');
  await sessionRow(page, 'Beta one').click();
  await expect(conversation(page).getByText('Beta one')).toBeVisible();
  await page.reload();
  await expect(conversation(page).getByText('Beta one')).toBeVisible();
  await whileEngineWaits(app, 'SIGKILL', async () => {
    await sessionRow(page, 'Alpha one').click();
    await draft(page).fill('And now');
  });
  await expect(draft(page)).toHaveValue('From before\n\nAnd now');
});
