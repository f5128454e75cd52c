import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  composer,
  expect,
  expectAccessible,
  expectReply,
  openSession,
  press,
  sessionRow,
  test,
  type,
} from './harness/fixtures.ts';

test('permissions, questions and plans each have a form, and a waiting session is marked', async ({
  scratch,
  api,
  launch,
}) => {
  const file = scratch.write('a.txt', 'old line\n');
  const question = {
    question: 'Which colour?',
    header: 'Colour',
    multiSelect: false,
    options: [
      { label: 'Red', description: 'Warm' },
      { label: 'Blue', description: 'Cool' },
    ],
  };
  api.on(
    'Work',
    { tool: 'Bash', input: { command: 'touch unwanted' } },
    { tool: 'Read', input: { file_path: file } },
    { tool: 'Edit', input: { file_path: file, old_string: 'old line', new_string: 'new line' } },
    { tool: 'AskUserQuestion', input: { questions: [question] } },
    'All answered.',
  );
  api.on(
    'Plan it',
    {
      tool: 'Write',
      input: (request) => ({ file_path: /\/[\w/-]+\/plans\/[\w-]+\.md/.exec(request)[0], content: '# Paint it blue' }),
    },
    { tool: 'ExitPlanMode', input: {} },
    'Plan accepted.',
  );
  const { page } = await openSession(scratch, launch);
  await type(page, 'Work');
  await expect(composer(page).getByText('touch unwanted', { exact: true })).toBeVisible();
  await expect(sessionRow(page, 'Needs you')).toBeVisible();
  await page.getByRole('textbox', { name: 'Reason' }).fill('No new files');
  await press(page, 'Deny');
  await expect(composer(page).locator('.added')).toHaveText('+new line');
  await expectAccessible(page);
  await press(page, 'Allow once');
  await page.getByRole('radio', { name: 'Blue' }).check();
  await press(page, 'Answer');
  await expectReply(page, 'All answered.');
  expect(api.lastSent()).toMatch(/No new files.*updated successfully.*Which colour\?.{1,6}Blue/);
  expect(existsSync(join(scratch.project, 'unwanted'))).toBe(false);

  const mode = page.getByRole('combobox', { name: 'Permission mode' });
  await mode.selectOption('Plan only');
  await type(page, 'Plan it');
  await expect(page.getByRole('form', { name: 'Plan approval' })).toContainText('Paint it blue');
  await press(page, 'Approve and accept edits');
  await expectReply(page, 'Plan accepted.');
  await expect(mode).toHaveValue('acceptEdits');
});

test('a double click allows one call, and not the one that takes its place', async ({ scratch, api, launch }) => {
  const names = ['first', 'second'];
  api.on('Go', { blocks: names.map((name) => ({ tool: 'Bash', input: { command: `touch ${name}` } })) }, 'Finished.');
  const { page } = await openSession(scratch, launch);
  await type(page, 'Go');
  const form = page.getByRole('form', { name: 'Permission request' });
  await press(page, 'Allow once');
  await expect(form).toContainText('touch second');
  await form.getByRole('button', { name: 'Allow once' }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page, 'Deny');
  await expectReply(page, 'Finished.');
  expect(names.map((name) => existsSync(join(scratch.project, name)))).toEqual([true, false]);
});
