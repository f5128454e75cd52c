import { readFileSync } from 'node:fs';
import {
  composer,
  conversation,
  expect,
  expectReply,
  press,
  sessionRow,
  submitDialog,
  test,
  type,
} from './harness/fixtures.ts';
import { commitAll, git } from './harness/programs.ts';
import { newTranscript } from './harness/transcripts.ts';

function sessionThatRead(scratch, names) {
  const transcript = newTranscript(scratch).turn('Audit the code');
  for (const name of names) transcript.read(scratch.write(name, `OLD ${name}\n`), `OLD ${name}\n`);
  transcript.reply('The audit found nothing.');
  return transcript.save();
}

test('the panel shows the diff and the commits, and the notice can be turned off or edited', async ({
  scratch,
  api,
  launch,
}) => {
  sessionThatRead(scratch, ['a.ts', 'b.ts', 'c.ts']);
  scratch.write('a.ts', 'NEW a.ts\n');
  await commitAll(scratch, 'Rewrite a');
  const { page } = await launch();
  await sessionRow(page, '1 changed').click();
  const panel = page.getByRole('tabpanel');
  await expect(panel.locator('.removed, .added')).toHaveText(['−OLD a.ts', '+NEW a.ts']);
  await press(page, '1 new commit on main');
  await expect(panel.getByText('Rewrite a')).toBeVisible();
  await press(page, 'Show at full width');
  await expect(page.getByRole('dialog').locator('.code-pair')).toHaveCount(1);
  await page.keyboard.press('Escape');

  const tell = composer(page).getByRole('checkbox', { name: 'Tell Claude which ones' });
  api.on('Quietly', 'No notice.');
  await tell.uncheck();
  await type(page, 'Quietly');
  await expectReply(page, 'No notice.');
  expect(api.lastSent()).not.toContain('a.ts: changed');

  await tell.check();
  await press(page, 'Preview');
  const notice = page.getByRole('dialog').getByRole('textbox');
  await notice.fill(`${await notice.inputValue()}\nI rebased.`);
  await submitDialog(page, 'Save');
  api.on('Loudly', 'Noticed.');
  await type(page, 'Loudly');
  await expectReply(page, 'Noticed.');
  expect(api.lastSent()).toMatch(/a\.ts: changed.*I rebased\./);
  await expect(conversation(page).locator('.bubble').last()).toHaveText('Loudly');
  await expect(composer(page).getByText('Claude has been told')).toBeVisible();
  await expect(sessionRow(page, '1 changed')).toBeVisible();
});

test('after a rebase, the panel names the branch, the commits and a file with a long path', async ({
  scratch,
  launch,
}) => {
  const path = 'packages/storefront/src/components/checkout/payment/card-form.tsx';
  sessionThatRead(scratch, [path]);
  await commitAll(scratch, 'Start');
  await git(scratch, ['switch', '-c', 'checkout']);
  await git(scratch, ['switch', 'main']);
  scratch.write(path, 'NEW\n');
  await commitAll(scratch, 'Upstream');
  await git(scratch, ['rebase', 'main', 'checkout']);
  const { page } = await launch();
  await sessionRow(page, '1 changed').click();
  const panel = page.getByRole('tabpanel');
  await expect(panel).toContainText('The session was on main. Its folder is now on checkout.2 new commits on checkout');
  const [text, box] = [panel.getByText(path, { exact: true }), panel.getByTitle(path)];
  const rightEdge = async (locator) => Math.round(await locator.evaluate((node) => node.getBoundingClientRect().right));
  expect(await rightEdge(text)).toBe(await rightEdge(box));
});

test('when much is stale, a fresh start sends the handoff and none of the old output', async ({
  scratch,
  api,
  launch,
}) => {
  const names = ['a.ts', 'b.ts', 'c.ts', 'd.ts'];
  const original = sessionThatRead(scratch, names);
  for (const name of names) scratch.write(name, 'NEW\n');
  api.on('## Goal', 'Starting fresh.');
  const { page } = await launch();
  await sessionRow(page, '4 changed').click();
  await expect(composer(page).getByText('a fresh start is safer')).toBeVisible();
  await press(page, 'Start fresh with a summary');
  const handoff = page.getByRole('textbox', { name: 'Handoff' });
  await expect(handoff).toHaveValue(/The audit found nothing/);
  await handoff.fill(`${await handoff.inputValue()}\nMy own note.`);
  await submitDialog(page, 'Start fresh');
  await expectReply(page, 'Starting fresh.');
  expect(api.lastSent()).toMatch(/Audit the code.*d\.ts \(changed since\).*My own note\./);
  expect(api.lastSent()).not.toContain('OLD a.ts');
  await expect(composer(page).getByRole('textbox')).toHaveValue('');
  expect(readFileSync(original.path, 'utf8')).toBe(original.text());
  await conversation(page).getByRole('button', { name: 'Audit the code' }).click();
  await expect(conversation(page).getByText('Started fresh in')).toBeVisible();
});

test('files seen before a compaction come a part at a time', async ({ scratch, launch }) => {
  const names = Array.from({ length: 120 }, (_, index) => `file-${index}.ts`);
  const transcript = sessionThatRead(scratch, names);
  transcript.compact('Summary.');
  transcript.read(scratch.write('now.ts', 'NEW\n'), 'OLD\n');
  transcript.save();
  scratch.write('file-119.ts', 'NEW\n');
  const { page } = await launch();
  await sessionRow(page, '1 changed').click();
  await press(page, 'Seen before the last compaction');
  const panel = page.getByRole('tabpanel');
  await expect(panel.locator('.plain-file')).toHaveCount(100);
  await press(page, 'Show more of the 120');
  await expect(panel.locator('.plain-file')).toHaveCount(119);
  await expect(panel.getByRole('button', { name: 'file-119.ts' })).toContainText('+1');
  await expect(panel.getByText('Show more')).toBeHidden();
  await press(page, 'Seen only by subagents');
  await expect(panel.getByText('None.')).toBeVisible();
});
