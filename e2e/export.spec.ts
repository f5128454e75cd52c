import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  answerPathDialogs,
  chooseFromMenu,
  clipboardText,
  composer,
  expect,
  heading,
  press,
  sessionRow,
  submitDialog,
  test,
  type,
} from './harness/fixtures.ts';
import { writeFile } from './harness/scratch.ts';
import { newTranscript } from './harness/transcripts.ts';

test('the export dialog previews, lists secrets, copies, and saves a PDF and a backup', async ({ scratch, launch }) => {
  newTranscript(scratch).turn('Connect', 'Set DB_PASSWORD=hunter2 and SMTP_PASS=letmein9').save();
  const { app, page } = await launch();
  await sessionRow(page, 'Connect').click();
  await type(page, '/export');
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview).toContainText('DB_PASSWORD=[REDACTED] and SMTP_PASS=[REDACTED]');
  await page.getByRole('checkbox', { name: 'Password le…' }).uncheck();
  await expect(preview).toContainText('letmein9');
  const shown = await preview.locator('pre').textContent();
  await submitDialog(page, 'Copy');
  expect(await clipboardText(app)).toBe(shown);

  const pdf = join(scratch.home, 'session.pdf');
  await answerPathDialogs(app, pdf);
  await press(page, 'Export');
  await page.getByRole('combobox', { name: 'Format' }).selectOption('PDF');
  await expect(preview.frameLocator('iframe').getByText('DB_PASSWORD=[REDACTED]')).toBeVisible();
  await submitDialog(page, 'Save…');
  expect(readFileSync(pdf, 'latin1')).toMatch(/^%PDF/);

  const backup = join(scratch.home, 'backup.zip');
  await answerPathDialogs(app, backup);
  await chooseFromMenu(app, 'backUp');
  await expect(page.getByText('is not redacted')).toBeVisible();
  await submitDialog(page, 'Save…');
  expect(existsSync(backup)).toBe(true);
});

test('text of your own is removed, and backing out of saving keeps the choices', async ({ scratch, launch }) => {
  newTranscript(scratch).turn('Connect', 'The client is Initech.').save();
  const { app, page } = await launch();
  await sessionRow(page, 'Connect').click();
  await press(page, 'Export');
  await page.getByRole('textbox', { name: 'Also remove' }).fill('Initech \n ');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('The client is [REDACTED].');
  await page.getByRole('checkbox', { name: 'Remove secrets' }).uncheck();
  await expect(page.getByText('will be in the export')).toBeVisible();

  await answerPathDialogs(app, '');
  await press(page, 'Save…');
  await expect(page.getByRole('button', { name: 'Save…' })).toBeEnabled();
  const saved = join(scratch.home, 'session.md');
  await answerPathDialogs(app, saved);
  await submitDialog(page, 'Save…');
  expect(readFileSync(saved, 'utf8')).toContain('The client is [REDACTED].');
});

test('a transcript is imported from the menu or by dropping it, and then located', async ({ scratch, launch }) => {
  const [chosen, dropped] = ['Chosen', 'Dropped'].map((name) =>
    writeFile(
      join(scratch.root, `${name}.jsonl`),
      newTranscript(scratch, { cwd: `/far/${name}` })
        .turn(name)
        .text(),
    ),
  );
  const { app, page } = await launch();
  await expect(page.getByText('No sessions yet')).toBeVisible();
  await answerPathDialogs(app, chosen);
  await chooseFromMenu(app, 'importFile');
  await expect(composer(page).getByText('came from another machine')).toBeVisible();
  await answerPathDialogs(app, scratch.project);
  await press(page, 'Locate…');
  await expect(composer(page).getByText('You have not trusted')).toBeVisible();

  const devtools = await page.context().newCDPSession(page);
  for (const kind of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', {
      type: kind,
      x: 700,
      y: 300,
      data: { items: [], files: [dropped], dragOperationsMask: 1 },
    });
  await expect(heading(page)).toHaveText('Dropped');
});
