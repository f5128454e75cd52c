import { truncateSync } from 'node:fs';
import { chooseFromMenu, expect, press, project, sessionRow, submitDialog, test } from './harness/fixtures.ts';
import { reprise } from './harness/programs.ts';
import { newTranscript } from './harness/transcripts.ts';

test('a project is forgotten and excluded without its namesake, and can be imported again', async ({
  scratch,
  launch,
}) => {
  // Both have the same project folder.
  const [mine, namesake] = ['/code/my-shop', '/code/my_shop'];
  const cut = newTranscript(scratch, { cwd: mine }).turn('Cut short').turn('Lost').save();
  newTranscript(scratch, { cwd: mine }).turn('Whole').save();
  await reprise(scratch, ['import']);
  truncateSync(cut.path, cut.lines[0].length);
  await reprise(scratch, ['import']);
  const { app, page } = await launch();
  await project(page, /^my-shop/).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Forget Project…' }).click();
  await expect(page.getByRole('dialog')).toContainText('The library holds the last copy of parts of 1 session.');
  await page.getByText('Exclude this project from future imports').click();
  await submitDialog(page, 'Forget for good');

  newTranscript(scratch, { cwd: mine }).turn('Kept out').save();
  newTranscript(scratch, { cwd: namesake }).turn('Let in').save();
  await reprise(scratch, ['import']);
  await expect(sessionRow(page, /./)).toHaveText([/Let in/]);
  await chooseFromMenu(app, 'settings');
  await expect(page.getByRole('dialog')).toContainText(mine);
  await press(page, 'Import again');
  await page.keyboard.press('Escape');
  await expect(sessionRow(page, 'Kept out')).toBeVisible();
});
