import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  answerPathDialogs,
  chooseFromMenu,
  composer,
  conversation,
  expect,
  heading,
  press,
  project,
  sessionRow,
  submitDialog,
  test,
} from './harness/fixtures.ts';
import { commitAll, git } from './harness/programs.ts';
import { newTranscript } from './harness/transcripts.ts';

const DAY = 86_400_000;
const titles = (page) => page.getByRole('tree').locator('.row-title');

test('the list groups, sorts, scopes and filters, and a lost project can be located', async ({ scratch, launch }) => {
  await commitAll(scratch, 'start');
  await git(scratch, ['worktree', 'add', '../hooks']);
  const at = (days, options = {}) => newTranscript(scratch, { startAt: Date.now() - days * DAY - 10_000, ...options });
  at(0).turn('Newest').save();
  at(1, { cwd: join(scratch.home, 'hooks'), gitBranch: 'hooks' })
    .turn('Largest', 'words '.repeat(5000))
    .save();
  const oldest = at(40, { cwd: '/gone/api' }).turn('Oldest');
  oldest.save();
  const { app, page } = await launch();
  await expect(titles(page)).toHaveText(['Newest', 'Largest', 'Oldest']);
  await expect(page.getByText('Yesterday')).toBeVisible();
  await page.getByRole('combobox', { name: 'Sort' }).selectOption('By size');
  await expect(titles(page).first()).toHaveText('Largest');
  await page.getByRole('combobox', { name: 'Sort' }).selectOption('By creation');

  await project(page, 'shop 2').click();
  await expect(titles(page)).toHaveText(['Newest', 'Largest']);
  await page.getByRole('combobox', { name: 'Git branch' }).selectOption('main');
  await expect(titles(page)).toHaveText(['Newest']);
  await project(page, 'hooks').click();
  await press(page, 'Continue latest');
  await expect(heading(page)).toHaveText('Largest');
  await expect(composer(page).getByRole('textbox')).toBeFocused();
  await page.keyboard.press('Control+2');
  await expect(titles(page)).toHaveText(['Newest', 'Largest']);

  await project(page, 'api').click();
  await expect(page.getByText('This project’s folder is gone.')).toBeVisible();
  mkdirSync(join(scratch.home, 'found'));
  await answerPathDialogs(app, join(scratch.home, 'found'));
  await press(page, 'Locate…');
  await expect(project(page, 'found 1')).toBeVisible();
});

test('live sessions keep their places, and an old one that goes on comes to the top', async ({ scratch, launch }) => {
  const [first, second, old] = [10_000, 30_000, DAY].map((age, index) =>
    newTranscript(scratch, { startAt: Date.now() - age })
      .turn(`Session ${index}`)
      .save(),
  );
  const { page } = await launch();
  await expect(project(page, 'All sessions 3')).toBeVisible();
  const goOn = async (transcript, prompt) => {
    transcript.state.time = Date.now();
    transcript.turn(prompt).save();
    await expect(sessionRow(page, prompt)).toBeVisible();
  };
  await goOn(first, 'One more');
  await goOn(second, 'And another');
  await expect(titles(page)).toHaveText(['Session 0', 'Session 1', 'Session 2']);
  await project(page, 'shop').click();
  await press(page, 'Continue latest');
  await expect(heading(page)).toHaveText('Session 1');
  await goOn(old, 'Back again');
  await expect(titles(page)).toHaveText(['Session 2', 'Session 1', 'Session 0']);
});

test('a slow search ends although a live session keeps changing the library', async ({ scratch, launch }) => {
  newTranscript(scratch).turn('Fix the JWT').save();
  const live = newTranscript(scratch).turn('Live').save();
  const { page } = await launch();
  await expect(titles(page)).toHaveCount(2);
  await page.evaluate(() => {
    const send = Reflect.get(MessagePort.prototype, 'postMessage');
    MessagePort.prototype.postMessage = function (message) {
      if (message?.a?.[0] === 'search.query') setTimeout(() => send.call(this, message), 1500);
      else send.call(this, message);
    };
  });
  const growing = setInterval(() => live.turn('More').save(), 100);
  try {
    await page.getByRole('combobox', { name: 'Search' }).fill('jwt');
    await expect(page.getByRole('option').filter({ hasText: 'Fix the JWT' })).toBeVisible();
  } finally {
    clearInterval(growing);
  }
});

test('search opens a hit at its message, unfolded, and find reaches what is off screen', async ({
  scratch,
  launch,
}) => {
  const session = newTranscript(scratch).turn('Long one', 'An early marmot');
  session.tool('Agent', { description: 'Scout', prompt: 'Look' }, 'Seen', { agentId: 'a1' });
  const agent = newTranscript(scratch, { id: session.id, agentId: 'a1' }).turn('Look');
  for (let step = 0; step < 100; step++) agent.bash(`step ${step}`, step === 90 ? 'ECONNRESET at 数据库' : 'fine');
  agent.save();
  for (let turn = 0; turn < 300; turn++) session.turn(`Filler ${turn}`);
  session.turn('A late marmot').save();
  const twins = [0, 1].map(() => newTranscript(scratch).turn('Twin prompt'));
  for (const twin of twins) {
    twin.name('twin');
    twin.save();
  }
  const { page } = await launch();
  const search = page.getByRole('combobox', { name: 'Search' });
  const hits = page.getByRole('listbox', { name: 'Search results' }).getByRole('option');
  await search.fill('数据 econn');
  await expect(hits.locator('mark')).toHaveText(['ECONN', '数据']);
  // A reader that has just opened scrolls as it measures its rows, and that can come at any moment.
  const scrolling = await page.evaluateHandle(() => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => {
      document.querySelector('.reader-scroller')?.dispatchEvent(new Event('scroll'));
      port2.postMessage(null);
    });
    port1.start();
    port2.postMessage(null);
    return port1;
  });
  await hits.click();
  await expect(conversation(page).getByText('ECONNRESET at 数据库')).toBeInViewport();
  await scrolling.evaluate((port) => port.close());

  await search.fill('just appended');
  await expect(page.getByText('Nothing found')).toBeVisible();
  session.turn('Just appended').save();
  await expect(hits).toHaveCount(1);
  await search.fill('marmot project:sh');
  await search.press('Tab');
  await expect(search).toHaveValue('marmot project:shop ');
  await search.fill('twin');
  await expect(hits).toHaveCount(2);
  await search.fill(twins[0].id);
  await search.press('Enter');
  await expect(heading(page)).toHaveText('twin');
  await expect(search).toHaveValue('');

  await sessionRow(page, 'Long one').click();
  await page.keyboard.press('Control+f');
  await page.getByRole('textbox', { name: 'Find in session' }).fill('marmot');
  await expect(page.getByText('2 of 2')).toBeVisible();
  await expect(conversation(page).getByText('A late marmot')).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(conversation(page).getByText('An early marmot')).toBeInViewport();
});

test('file: finds who edited a file before who read it, and opens at the edit', async ({ scratch, launch }) => {
  const file = scratch.write('src/cart/tax.ts', 'const RATE = 20;\n');
  const editor = newTranscript(scratch, { startAt: Date.now() - DAY }).turn('Raise the rate');
  editor.edit(file, 'const RATE = 19;\n', '19', '20');
  for (let turn = 0; turn < 50; turn++) editor.turn(`Filler ${turn}`);
  editor.save();
  const reader = newTranscript(scratch).turn('Explain the cart');
  reader.read(file, 'const RATE = 20;\n');
  reader.save();
  const { page } = await launch();
  await expect(titles(page)).toHaveCount(2);
  const search = page.getByRole('combobox', { name: 'Search' });
  await search.fill('file:tax');
  await page.getByRole('option', { name: 'file:src/cart/tax.ts' }).waitFor();
  await search.press('Enter');
  await expect(page.getByRole('listbox', { name: 'Search results' }).getByRole('option')).toHaveText([
    /^Raise the ratesrc\/cart\/tax\.tsEdited/,
    /^Explain the cartsrc\/cart\/tax\.tsRead/,
  ]);
  await search.press('Enter');
  await expect(conversation(page).locator('.added')).toBeInViewport();

  // Enter comes before the results of the new text do.
  await search.fill('Explain the');
  await search.press('Enter');
  await expect(heading(page)).toHaveText('Explain the cart');
});

test('the keyboard alone renames, pins, tags, archives, undoes and forgets', async ({ scratch, launch }) => {
  const [first] = ['One', 'Two', 'Three'].map((prompt, index) =>
    newTranscript(scratch, { startAt: Date.now() - (index + 1) * 60_000 })
      .turn(prompt)
      .save(),
  );
  const { page } = await launch();
  const keys = async (...presses) => {
    for (const key of presses) await page.keyboard.press(key);
  };
  const command = async (name) => {
    // Shortcuts are off while a dialog is open, and one closes only when its work is done.
    await expect(page.getByRole('dialog')).toBeHidden();
    await keys('Control+k');
    await page.getByRole('combobox', { name: 'Command or session' }).fill(name);
    await keys('Enter');
  };
  await expect(titles(page)).toHaveCount(3);
  await keys('/', 'ArrowDown', 'j');
  await expect(heading(page)).toHaveText('One');
  await keys('Control+r');
  await page.getByRole('textbox', { name: 'Session name' }).fill('Uno');
  await keys('Enter');
  expect(await heading(page).textContent()).toBe('Uno');
  await expect(sessionRow(page, 'Uno')).toBeVisible();
  expect(readFileSync(first.path, 'utf8')).toContain('"customTitle":"Uno"');

  await keys('Shift+ArrowDown', 'Control+d');
  await expect(project(page, 'Pinned 2')).toBeVisible();
  await command('tag');
  await page.getByRole('textbox', { name: 'Tag' }).fill('review');
  await keys('Enter');
  await expect(sessionRow(page, '#review')).toHaveCount(2);
  await command('tag');
  await page.getByRole('button', { name: 'Remove review' }).press('Enter');
  await expect(page.getByRole('button', { name: 'Remove review' })).toBeHidden();
  const undo = page.getByRole('dialog').getByRole('button', { name: 'Undo' });
  await undo.click({ trial: true });
  await undo.press('Enter');
  await expect(page.getByRole('button', { name: 'Remove review' })).toBeVisible();
  await keys('Escape', 'Control+Shift+E');
  await expect(titles(page)).toHaveText(['Three']);
  await keys('Control+z');
  await expect(titles(page)).toHaveCount(3);

  await command('three');
  await expect(heading(page)).toHaveText('Three');
  await keys('Control+[');
  await expect(heading(page)).toHaveText('Two');
  await keys('Control+]', 'Control+/');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
  await keys('Escape');
  await command('forget');
  await expect(page.getByText('Claude Code still has its own copy.')).toBeVisible();
  await submitDialog(page, 'Forget for good');
  await expect(titles(page)).toHaveText(['Uno', 'Two']);
});

test('a second store is added in Settings, and the size and selection survive a restart', async ({
  scratch,
  launch,
}) => {
  newTranscript(scratch).turn('Personal').save();
  const work = join(scratch.home, 'work');
  newTranscript(scratch, { store: work, cwd: '/p/billing' }).turn('At work').save();
  const first = await launch();
  await expect(titles(first.page)).toHaveText(['Personal']);
  await answerPathDialogs(first.app, work);
  await chooseFromMenu(first.app, 'settings');
  await press(first.page, 'Add a store…');
  await expect(first.page.getByRole('progressbar', { name: 'Size of billing' })).toBeVisible();
  await first.page.keyboard.press('Escape');
  await sessionRow(first.page, 'At work').click();
  await first.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1000, 700));
  await first.page.waitForFunction(() => window.innerWidth === 1000);
  await first.app.close();

  const { app, page } = await launch();
  await expect(heading(page)).toHaveText('At work');
  expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize())).toEqual([1000, 700]);
});

test('thousands of sessions are all listed, on a first run and after a restart', async ({ scratch, launch }) => {
  for (let index = 0; index < 2000; index++)
    newTranscript(scratch, { startAt: Date.now() - (index + 1) * 60_000 })
      .turn(`Session ${index}`)
      .save();
  for (let run = 0; run < 2; run++) {
    const { app, page } = await launch();
    await expect(project(page, 'All sessions 2,000')).toBeVisible();
    await expect(titles(page).first()).toHaveText('Session 0');
    await page.getByRole('tree').press('End');
    await expect(heading(page)).toHaveText('Session 1999');
    await page.getByRole('tree').press('Home');
    await expect(heading(page)).toHaveText('Session 0');
    await app.close();
  }
});

test('a hit for one letter marks it a few times, and keeps all of its text', async ({ scratch, launch }) => {
  const prompt = 'zig zag zip zap zoo zen, and the end';
  newTranscript(scratch).turn(prompt).save();
  const { page } = await launch();
  await page.getByRole('combobox', { name: 'Search' }).fill('z');
  const title = page.getByRole('listbox', { name: 'Search results' }).locator('.row-title');
  await expect(title).toHaveText(prompt);
  await expect(title.locator('mark')).toHaveCount(4);
});
