import { claudePrint } from './harness/claude.ts';
import {
  chooseFromMenu,
  composer,
  conversation,
  expect,
  expectReply,
  heading,
  press,
  sessionRow,
  submitDialog,
  test,
  type,
} from './harness/fixtures.ts';
import { createGate, SCRIPTED_SUMMARY } from './harness/scripted-api.ts';

test('from the terminal to the window, past a changed file, and back to the terminal by name', async ({
  scratch,
  api,
  launch,
}) => {
  const { app, page } = await launch();
  await expect(page.getByText('No sessions yet')).toBeVisible();

  const tax = scratch.write('src/tax.js', 'export const RATE = 0.2;\n');
  const cart = scratch.write('src/cart.js', 'export const LIMIT = 10;\n');
  api.on(
    'Raise the cart limit',
    { tool: 'Read', input: { file_path: tax } },
    { tool: 'Read', input: { file_path: cart } },
    { tool: 'Edit', input: { file_path: cart, old_string: '10', new_string: '20' } },
    'The limit is now 20.',
  );
  await claudePrint(scratch, 'Raise the cart limit');
  await press(page, 'Show 1 automated or empty session');
  await sessionRow(page, 'Raise the cart limit').click();
  await expect(conversation(page).getByText('The limit is now 20.')).toBeVisible();
  await expect(page.getByText('Nothing that Claude saw has changed.')).toBeVisible();

  scratch.write('src/tax.js', 'export const RATE = 0.21;\n');
  await expect(composer(page).getByText('1 of 2 files changed since Claude saw it.')).toBeVisible();
  await expect(conversation(page).getByRole('button', { name: /changed since/ })).toHaveText([/Read.*src\/tax\.js/]);
  await expect(sessionRow(page, '1 changed')).toBeVisible();

  const gate = createGate();
  api.on('Check the tax', { blocks: ['Streaming then finished.'], pause: gate.promise });
  await type(page, 'Check the tax');
  await expect(conversation(page).getByText('Streaming', { exact: true })).toBeVisible();
  gate.open();
  await expectReply(page, 'Streaming then finished.');
  expect(api.lastSent()).toContain('The limit is now 20.');
  expect(api.lastSent()).toContain(`${tax}: changed, line 1`);
  expect(api.lastSent()).not.toContain(`${cart}: changed`);
  await expect(conversation(page).getByText('Claude was told which files changed')).toBeVisible();

  await chooseFromMenu(app, 'rename');
  await page.getByRole('textbox', { name: 'Session name' }).fill('cart-limit');
  await page.keyboard.press('Enter');
  await expect(sessionRow(page, 'cart-limit')).toBeVisible();

  await press(page, 'Branch');
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill('try-fifty');
  await submitDialog(page, 'Branch');
  await expect(heading(page)).toHaveText('try-fifty');
  await expect(sessionRow(page, 'try-fifty')).toHaveAttribute('aria-level', '2');

  await press(page, 'Compact');
  await submitDialog(page, 'Compact');
  await conversation(page)
    .getByRole('button', { name: /^Compacted · / })
    .click();
  await expectReply(page, SCRIPTED_SUMMARY);

  await type(page, '/clear fifty-done');
  await expect(heading(page)).toHaveText('New session');
  await expect(conversation(page).getByRole('button', { name: 'fifty-done' })).toBeVisible();
  api.on('Start over', 'A clean slate.');
  await type(page, 'Start over');
  await expectReply(page, 'A clean slate.');
  expect(api.lastSent()).not.toContain(SCRIPTED_SUMMARY);

  await app.close();
  await claudePrint(scratch, 'Back in the terminal', '--resume', 'fifty-done');
  expect(api.lastSent()).toContain(SCRIPTED_SUMMARY);
  expect(api.lastSent()).not.toContain('Start over');
});
