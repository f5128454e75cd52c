import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  chooseFromMenu,
  clipboardText,
  conversation,
  expect,
  expectAccessible,
  press,
  sessionRow,
  test,
} from './harness/fixtures.ts';
import { reprise, repriseJson } from './harness/programs.ts';
import { writeFile } from './harness/scratch.ts';
import { newTranscript } from './harness/transcripts.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

test('with no sessions it says where it looked, and the sample stays apart from the library', async ({
  scratch,
  launch,
}) => {
  const { page } = await launch();
  await expect(page.getByText('~/store/projects')).toBeVisible();
  await expectAccessible(page);
  await press(page, 'Explore a sample library');
  await sessionRow(page, 'auth-refactor').click();
  await expect(page.getByText('2 of 10 files changed')).toBeVisible();
  expect(await repriseJson(scratch, 'list', '--all')).toEqual([]);
  expect(existsSync(scratch.store)).toBe(false);
  await press(page, 'Leave the sample');
  await expect(page.getByText('No sessions yet')).toBeVisible();
});

test('a long session opens at its end, follows unless scrolled up, and keeps its place', async ({
  scratch,
  launch,
}) => {
  const long = newTranscript(scratch);
  for (let turn = 1; turn <= 2000; turn++)
    long.turn(`Prompt ${turn}.`, `Reply ${turn}.\n\n${'More words. '.repeat(turn % 40)}`);
  long.save();
  newTranscript(scratch).turn('Another session').save();
  const { app, page } = await launch();
  const text = (words) => conversation(page).getByText(words, { exact: true });
  await sessionRow(page, 'Prompt 1.').click();
  await expect(text('Reply 2000.')).toBeInViewport();
  expect(await conversation(page).locator('.row').count()).toBeLessThan(60);
  long.turn('Prompt 2001.', 'Reply 2001.').save();
  await expect(text('Reply 2001.')).toBeInViewport();

  await chooseFromMenu(app, 'previousPrompt');
  for (let turn = 2000; turn >= 1980; turn--) {
    await expect(text(`Prompt ${turn + 1}.`)).toBeInViewport();
    await page.keyboard.press('Alt+ArrowUp');
  }
  await expect(text('Reply 2001.')).toBeHidden();
  await conversation(page).hover();
  await page.mouse.wheel(0, -20);
  long.turn('Prompt 2002.', 'Reply 2002.').save();
  await expect(sessionRow(page, 'Prompt 2002.')).toBeVisible();
  await expect(text('Prompt 1981.')).toBeInViewport();

  await sessionRow(page, 'Another session').click();
  await chooseFromMenu(app, 'back');
  await expect(text('Prompt 1981.')).toBeInViewport();
  await press(page, 'Go to the end');
  await expect(text('Reply 2002.')).toBeInViewport();
  await conversation(page).press('Home');
  expect(await conversation(page).evaluate((scroller) => scroller.scrollTop)).toBe(0);
  await expect(text('Prompt 1.')).toBeInViewport();
  await page.mouse.move(0, 0);
  const actions = conversation(page).locator('.row-actions');
  await expect(actions.first()).toHaveCSS('opacity', '0');
  for (let tab = 0; tab < 3; tab++) await page.keyboard.press('Tab');
  await expect(actions.nth(1).getByRole('button', { name: 'Copy' })).toBeFocused();
  await expect(actions.nth(1)).toHaveCSS('opacity', '1');
  await page.keyboard.press('End');
  await expect(text('Reply 2002.')).toBeInViewport();
});

test('a session comes to rest at its end, whatever the heights of its rows', async ({ scratch, launch }) => {
  // Each number is a reply of so many paragraphs, or with a minus so many tool calls.
  const shapes = [
    [-60, 80, -1],
    [10, -4, 141, -1, 97, 39, -8],
    [-56, 10, -18, 77, -3, 3, -3, 11, -2],
    [-128, 11, 20, -1, 66, -25],
  ];
  const ids = shapes.map((shape, number) => {
    const transcript = newTranscript(scratch).turn('Start.');
    for (const size of shape) {
      if (size > 0) transcript.reply('A line.\n\n'.repeat(size));
      for (let call = 0; call < -size; call++) transcript.bash('make', 'done');
    }
    transcript.reply(`End of ${number}.`);
    return transcript.save().id;
  });
  await reprise(scratch, ['import']);
  const { page } = await launch();
  const changesInTenFrames = () =>
    conversation(page).evaluate(async (scroller) => {
      let changes = 0;
      new MutationObserver(() => changes++).observe(scroller, { childList: true, subtree: true });
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      return changes;
    });
  for (const [number, id] of ids.entries()) {
    await page.locator('#search').fill(id);
    await page.getByRole('option').filter({ hasText: id }).click();
    const end = conversation(page).getByText(`End of ${number}.`);
    await expect(end).toBeInViewport();
    await expect.poll(changesInTenFrames).toBe(0);
    await expect(end).toBeInViewport();
  }
});

test('a session of many megabytes can be scrolled, and opened at a search hit, once it has loaded', async ({
  scratch,
  launch,
}) => {
  const giant = newTranscript(scratch).turn('The first prompt.', 'The needle.');
  for (let round = 0; round < 700; round++) giant.bash(`make part${round}`, 'x'.repeat(20_000));
  giant.turn('The last prompt.', 'The last reply.').save();
  await reprise(scratch, ['import']);
  const { page } = await launch();
  const text = (words) => conversation(page).getByText(words, { exact: true });
  await sessionRow(page, 'The first prompt.').click();
  await expect(text('The last reply.')).toBeInViewport();
  await expect.poll(() => conversation(page).evaluate(({ scrollHeight }) => scrollHeight)).toBeGreaterThan(20_000);
  await expect(text('The last reply.')).toBeInViewport();
  await conversation(page).press('Home');
  await expect(text('The first prompt.')).toBeInViewport();
  await press(page, 'Go to the end');

  await page.locator('#search').fill('needle');
  await page.getByRole('option').filter({ hasText: 'The needle.' }).click();
  await expect(text('The needle.')).toBeInViewport();
});

test('each tool and each kind of event has its own look', async ({ scratch, launch }) => {
  const session = newTranscript(scratch);
  session.user([
    { type: 'text', text: 'Show me everything' },
    { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } },
  ]);
  session.think('Private musing');
  const file = scratch.write('a.ts', 'const answer = 43;\n');
  session.read(file, 'const answer = 42;\n');
  session.edit(file, 'const answer = 42;\n', '42', '43');
  session.tool('Bash', { command: 'flood' }, `<persisted-output>\n${session.sidecars}/tool-results/flood.txt`);
  writeFile(join(session.sidecars, 'tool-results', 'flood.txt'), '\u001b[31mred at the very end\u001b[0m');
  session.tool('TodoWrite', { todos: [{ content: 'Ship it', status: 'pending' }] }, 'ok');
  session.tool('ExitPlanMode', { plan: '# The plan\n\nStep **one**' }, 'ok');
  session.tool('AskUserQuestion', { questions: [{ question: 'Which?', options: [{ label: 'Left' }] }] }, 'ok', {
    answers: { 'Which?': 'Neither' },
  });
  session.tool('mcp__issues__create', { title: 'Unknown tool' }, 'Created');
  session.tool('Agent', { description: 'Scout', prompt: 'Look around' }, 'Seen', { agentId: 'a1' });
  newTranscript(scratch, { id: session.id, agentId: 'a1' }).turn('Look around', 'Inside the subagent').save();
  session.call('Bash', { command: 'never returned' });
  session.user('[Request interrupted by user]');
  const fork = session.line({ type: 'system', subtype: 'api_error', error: { status: 529 } });
  session.turn('Wrong way', 'Abandoned reply').state.leaf = fork;
  session.prompt('Right way');
  session.compact('What came before');
  session.command('model', 'Set model');
  session.reply('Closing words\n\n```ts\nconst colour = true;\n```');
  appendFileSync(session.save().path, 'not json\n');

  const { app, page } = await launch();
  await sessionRow(page, 'Show me everything').click();
  const reader = conversation(page);
  await expect(reader.getByText('const', { exact: true })).toHaveAttribute('style', /keyword/);
  for (const text of [
    '1 line of this transcript could not be read',
    '/model',
    'API error 529',
    'Interrupted',
    'cut off',
  ])
    await expect(reader.getByText(text)).toBeVisible();
  const opens = [
    [/^Compacted/, 'What came before'],
    [/^Rewound 1 turn/, 'Abandoned reply'],
    [/^Agent Scout/, 'Inside the subagent'],
    [/^issues · create/, 'Created'],
    [/^Question/, 'Neither'],
    [/^Plan/, 'Step one'],
    [/^To-dos/, 'Ship it'],
    [/^Bash flood/, 'red at the very end'],
    [/^Edit a\.ts \+1 −1/, 'const answer = 43;'],
    [/^Read a\.ts/, 'const answer = 42;'],
    [/^Thought for 6 s/, 'Private musing'],
  ];
  for (const [name, text] of opens) {
    await reader.getByRole('button', { name }).click();
    await expect(reader.getByText(text)).toBeVisible();
    if (text.startsWith('red')) await expect(reader.getByText(text)).toHaveClass('ansi-red');
    await reader.getByRole('button', { name }).click();
  }
  await expect(reader.getByRole('img', { name: 'Attachment 1' })).toBeVisible();
  const prompt = reader.locator('.row').filter({ hasText: 'Show me everything' });
  await prompt.hover();
  await prompt.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(() => clipboardText(app)).toBe('Show me everything');

  await chooseFromMenu(app, 'proseOnly');
  await expect(reader.getByText('Closing words')).toBeVisible();
  await expect(reader.getByRole('button', { name: /^Bash/ })).toHaveCount(0);
  rmSync(session.path);
  await expect(sessionRow(page, 'Only in library')).toBeVisible();
  await expect(page.getByText('deleted from Claude Code before its time')).toBeVisible();
  await expect(reader.getByText('Closing words')).toBeVisible();
});

test('in a narrow window the side panel leaves the composer free', async ({ scratch, launch }) => {
  newTranscript(scratch).turn('Narrow').save();
  const { app, page } = await launch();
  await sessionRow(page, 'Narrow').click();
  await page.getByRole('tab', { name: 'Details' }).click();
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(900, 600));
  await page.waitForFunction(() => window.innerWidth <= 900);
  const panel = await page.getByRole('complementary').boundingBox();
  const dock = await page.getByRole('region', { name: 'Composer' }).boundingBox();
  expect(panel.height).toBeGreaterThan(200);
  expect(panel.y + panel.height).toBeLessThanOrEqual(dock.y);
});
