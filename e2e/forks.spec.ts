import { readFileSync } from 'node:fs';
import {
  chooseFromMenu,
  composer,
  conversation,
  expect,
  expectAccessible,
  heading,
  press,
  sessionRow,
  submitDialog,
  test,
} from './harness/fixtures.ts';
import { commitAll, git } from './harness/programs.ts';
import { newTranscript } from './harness/transcripts.ts';

test('exploring two approaches to one file leaves the original untouched, and shows the right diff', async ({
  scratch,
  api,
  launch,
}) => {
  const file = scratch.write('logout.js', 'committed\nplain\n');
  scratch.write('.claude/settings.json', JSON.stringify({ permissions: { allow: ['Edit', 'Write', 'Read'] } }));
  await commitAll(scratch, 'start');
  scratch.write('logout.js', 'uncommitted\nplain\n');
  const baseline = newTranscript(scratch).turn('Map the code');
  baseline.read(file, 'uncommitted\nplain\n');
  baseline.reply('Mapped.');
  baseline.save();
  const inWorktree = (request) => `${/You now work in ([^,]+),/.exec(request)[1]}/logout.js`;
  for (const name of ['tokens', 'tables']) {
    const edit = { old_string: 'plain', new_string: name };
    api.on(
      `Log out with ${name}`,
      { tool: 'Edit', input: { file_path: file, ...edit } },
      { tool: 'Read', input: (request) => ({ file_path: inWorktree(request) }) },
      { tool: 'Edit', input: (request) => ({ file_path: inWorktree(request), ...edit }) },
      `Logout now uses ${name}.`,
    );
  }

  const { page } = await launch();
  await sessionRow(page, 'Map the code').click();
  await page.getByRole('tab', { name: 'Forks' }).click();
  await press(page, 'Explore…');
  await page.getByRole('textbox', { name: 'Approach 1' }).fill('Log out with tokens');
  await page.getByRole('textbox', { name: 'Approach 2' }).fill('Log out with tables');
  await submitDialog(page, 'Explore');
  await expect(page.locator('.turn-pair mark')).toHaveText(['tokens', 'tokens', 'tables', 'tables']);
  await expect(page.getByRole('region', { name: 'Side A' })).toContainText('1 turn · 1 file +1 −1');
  expect(api.lastSent()).toContain('which this fork must leave alone');
  await page.getByRole('tab', { name: 'Files' }).click();
  await expect(page.getByRole('tabpanel').locator('.code-line')).toHaveText([
    'uncommitted',
    'uncommitted',
    '−tokens',
    '+tables',
  ]);
  await expectAccessible(page);
  expect(readFileSync(file, 'utf8')).toBe('uncommitted\nplain\n');
  expect(await git(scratch, ['status', '--porcelain'])).toBe('M logout.js');

  await page.getByRole('region', { name: 'Side B' }).getByRole('button', { name: 'Keep this one' }).click();
  const toast = page.getByRole('status').filter({ hasText: 'Kept' });
  const [branch] = /reprise\/\w+/.exec(await toast.textContent());
  expect(await git(scratch, ['show', `${branch}:logout.js`])).toBe('uncommitted\ntables');
  await expect(sessionRow(page, 'Log out with tokens')).toBeHidden();
  await press(page, 'Undo');
  await expect(sessionRow(page, 'Log out with tokens')).toBeVisible();

  await press(page, 'Bring findings back');
  await expect(heading(page)).toHaveText('Map the code');
  await expect(composer(page).getByRole('textbox')).toHaveValue(/Logout now uses tables\./);
  await expect(conversation(page).getByText('Forked here:')).toContainText('Log out with tokens');
});

test('a fork that waits for permission says so while two others are compared', async ({ scratch, api, launch }) => {
  await commitAll(scratch, 'start');
  newTranscript(scratch).turn('Map the code').save();
  api.on('Try a script', { tool: 'Bash', input: { command: 'touch script.sh' } });
  const { app, page } = await launch();
  await sessionRow(page, 'Map the code').click();
  await chooseFromMenu(app, 'explore');
  await press(page, 'Add an approach');
  for (const [index, prompt] of ['Try tokens', 'Try tables', 'Try a script'].entries())
    await page.getByRole('textbox', { name: `Approach ${index + 1}` }).fill(prompt);
  await submitDialog(page, 'Explore');
  await page.getByRole('button', { name: 'Needs you' }).click();
  await expect(page.getByRole('region', { name: 'Side B' }).getByRole('form')).toContainText('touch script.sh');
});

test('a prompt is edited into a branch, and a family of fifty works from the keyboard', async ({ scratch, launch }) => {
  const root = newTranscript(scratch).turn('Turn 0');
  root.name('root');
  for (let index = 1; index <= 50; index++) {
    const fork = newTranscript(scratch, { startAt: 0 });
    fork.copyFrom(root);
    for (let turn = 0; turn < 30; turn++)
      fork.turn(`Step ${turn}`, turn % 10 === 9 ? `Fork ${index} differs.` : 'Same.');
    fork.name(`fork-${index}`);
    fork.save();
    root.turn(`Turn ${index}`);
  }
  root.save();
  const { page } = await launch();
  await sessionRow(page, /^root/).click();
  await page.getByRole('tab', { name: 'Forks' }).click();
  const members = page.getByRole('list', { name: 'Family' }).locator('.member-name');
  await expect(members).toHaveCount(51);
  // The panel can open before the forks are traced, and their order follows from that.
  await expect(members.last()).toHaveText('fork-1+30 turns');
  const compareIcon = page.getByRole('button', { name: 'Compare with fork-50' }).locator('svg');
  await expect(compareIcon).toHaveCSS('position', 'static');
  await members.first().press('Control+k');
  await expect(page.getByRole('dialog', { name: 'Command palette' })).toBeVisible();
  await page.keyboard.press('Escape');
  for (const key of ['End', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await expect(heading(page)).toHaveText('fork-2');
  await press(page, 'Compare with fork-1');
  await expect(page.getByText('1 shared turn')).toBeVisible();
  for (let step = 0; step < 4; step++) await press(page, 'Next difference');
  await expect(page.locator('.turn-pair.chosen')).toContainText('Step 29');
  await expect(page.locator('.turn-pair.chosen')).toBeInViewport();
  const turns = page.getByRole('region', { name: 'Aligned turns' });
  await turns.press('Home');
  expect(await turns.evaluate((scroller) => scroller.scrollTop)).toBe(0);
  await turns.press('End');
  await expect(turns.getByText('Step 29')).toBeInViewport();
  await press(page, 'Put fork-1 on side A');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['A fork-1', 'B fork-2']);
  await press(page, 'Put fork-3 on side B');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['A fork-1', 'B fork-3']);
  await expect(page.getByRole('button', { pressed: true })).toHaveText(['B', 'A']);
  await press(page, 'Sessions');

  await page.getByRole('tree').press('Home');
  await conversation(page).getByText('Turn 50', { exact: true }).hover();
  await press(page, 'Edit and branch');
  await page.getByRole('textbox', { name: 'Prompt' }).fill('Turn 50, reworded');
  await submitDialog(page, 'Branch');
  await expect(composer(page).getByRole('textbox')).toHaveValue('Turn 50, reworded');
  await expect(conversation(page).locator('.bubble').last()).toHaveText('Turn 49');
});
