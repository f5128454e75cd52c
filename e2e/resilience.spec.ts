import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { listRunning } from '../main/claude/running.ts';
import {
  answerPathDialogs,
  chooseFromMenu,
  composer,
  conversation,
  expect,
  pidOf,
  press,
  sessionRow,
  test,
  type,
} from './harness/fixtures.ts';
import { repriseJson } from './harness/programs.ts';
import { writeFile } from './harness/scratch.ts';
import { newTranscript } from './harness/transcripts.ts';

const inWindow = (app, script) =>
  app.evaluate(
    ({ BrowserWindow }, code) =>
      Promise.race([
        BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
        new Promise((resolve) => setTimeout(resolve, 500)),
      ]),
    script,
  );

test('after the engine or the page is killed, the window, the queue and the draft come back, and no CLI is left', async ({
  scratch,
  api,
  launch,
}) => {
  const transcript = newTranscript(scratch).turn('Earlier prompt').save();
  api.on('Keep going', { blocks: ['Still working'], pause: new Promise(() => {}) });
  const { app, page } = await launch();
  await sessionRow(page, 'Earlier prompt').click();
  await type(page, 'Keep going');
  await expect(conversation(page).getByText('Still', { exact: true })).toBeVisible();
  await type(page, 'Next');
  await expect(page.getByText('Queued: Next')).toBeVisible();
  // The engine dies before it has saved the draft.
  const engine = await pidOf(app, 'Reprise engine');
  process.kill(engine, 'SIGSTOP');
  await composer(page).getByRole('textbox').fill('Half a thought');
  process.kill(engine, 'SIGKILL');
  await expect.poll(() => listRunning(scratch.store)).toEqual([]);
  await expect(composer(page).getByRole('button', { name: 'Stop' })).toBeHidden();
  transcript.turn('After the crash').save();
  await expect(conversation(page).getByText('After the crash')).toBeVisible();
  expect(readFileSync(join(scratch.env.REPRISE_HOME, 'logs', 'reprise.log'), 'utf8')).toContain('the engine exited');

  await inWindow(app, 'window.isOld = true');
  process.kill(await pidOf(app, 'Tab'), 'SIGKILL');
  await expect
    .poll(() => inWindow(app, "!window.isOld && document.querySelector('#composer')?.value"))
    .toBe('Next\n\nHalf a thought');
});

test('quitting in the middle of a backup leaves no partial file', async ({ scratch, launch }) => {
  const transcript = newTranscript(scratch).turn('Long one');
  transcript.bash('flood', randomBytes(10_000_000).toString('base64'));
  transcript.save();
  const folder = join(scratch.home, 'Downloads');
  mkdirSync(folder);
  const { app, page } = await launch();
  await expect(sessionRow(page, 'Long one')).toBeVisible();
  await answerPathDialogs(app, join(folder, 'backup.zip'));
  await chooseFromMenu(app, 'backUp');
  await page.getByRole('dialog').getByRole('button', { name: 'Save…' }).click();
  await expect.poll(() => readdirSync(folder), { intervals: [10] }).toHaveLength(1);
  await app.close();
  expect(readdirSync(folder).filter((name) => name !== 'backup.zip')).toEqual([]);
});

test('the window and several commands write at once', async ({ scratch, launch }) => {
  const transcripts = [0, 1, 2, 3].map((index) => newTranscript(scratch).turn(`Prompt ${index}`).save());
  const { app, page } = await launch();
  await press(page, 'Not now');
  await sessionRow(page, 'Prompt 0').click();
  const commands = Promise.all(
    transcripts.flatMap(({ id }, index) => [
      repriseJson(scratch, 'rename', id, `name-${index}`),
      repriseJson(scratch, 'branch', id, '--name', `branch-${index}`),
    ]),
  );
  await composer(page).getByRole('textbox').pressSequentially('typed while the commands run', { delay: 30 });
  await commands;
  await expect(sessionRow(page, /^(name|branch)-\d/)).toHaveCount(8);
  await chooseFromMenu(app, 'diagnostics');
  await expect(page.getByText(/8 sessions in .* every checksum holds/)).toBeVisible();
});

test('a hostile transcript runs no script, fetches nothing, opens nothing and reads no file', async ({
  scratch,
  launch,
}) => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const secret = writeFile(join(scratch.home, 'tool-results', 'private.txt'), 'PRIVATE');
  const hostile = `<script>window.owned = 1</script><img src=x onerror="window.owned = 1">\n\n![pixel](${origin}/pixel) [script](javascript:window.owned=1) [file](file://${secret}) [web](${origin}/link)`;
  const transcript = newTranscript(scratch);
  transcript.user(
    [
      { type: 'text', text: hostile },
      { type: 'image', source: { type: 'url', url: `${origin}/image` } },
    ],
    { slug: '../../tool-results/private' },
  );
  transcript.tool('Bash', { command: 'spill' }, `<persisted-output>\n${secret}`, { persistedOutputPath: secret });
  transcript.reply(hostile);
  transcript.save();

  const { app, page } = await launch();
  await app.evaluate(
    ({ shell }) =>
      Object.assign(shell, { opened: [], openExternal: async (url) => shell.opened.push(url) }) && undefined,
  );
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await sessionRow(page, 'script').click();
  await conversation(page).getByRole('button', { name: 'Bash spill' }).click();
  await expect(conversation(page).getByText('swept before Reprise saw it')).toBeVisible();
  await expect(conversation(page).getByRole('link')).toHaveText(['web']);
  for (const text of ['script', 'file', 'web'])
    await conversation(page).locator('.markdown').getByText(text, { exact: true }).click();
  await expect.poll(() => app.evaluate(({ shell }) => shell.opened)).toEqual([`${origin}/link`]);
  await expect(page.getByText('PRIVATE', { exact: true })).toHaveCount(0);
  expect(fetched.filter((url) => !url.startsWith('app://'))).toEqual([]);

  const abilities = await page.evaluate(
    async (url) => ({
      globals: ['owned', 'require', 'process', 'Buffer'].filter((name) => name in window),
      fetches: await fetch(url).then(
        () => true,
        () => false,
      ),
      opens: window.open('file:///') !== null,
    }),
    origin,
  );
  expect(abilities).toEqual({ globals: [], fetches: false, opens: false });
  expect(requests).toEqual([]);
  server.close();
});

test('the first run says what is kept, and starting at login keeps importing with the window closed', async ({
  scratch,
  launch,
}) => {
  newTranscript(scratch).turn('First').save();
  const { app, page } = await launch();
  await expect(page.getByText('~/reprise/library')).toBeVisible();
  await press(page, 'Start at login');
  await expect(page.getByText('~/reprise/library')).toBeHidden();
  expect(readFileSync(join(scratch.home, '.config', 'autostart', 'reprise.desktop'), 'utf8')).toContain(
    '"--background"',
  );
  const isVisible = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible());
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await expect.poll(isVisible).toBe(false);
  newTranscript(scratch).turn('While closed').save();
  await expect(page.getByText('While closed')).toBeAttached();
  await app.evaluate((electron) => electron.app.emit('second-instance'));
  await expect.poll(isVisible).toBe(true);
});

test('a dialog whose work cannot be stopped offers no Cancel, and a failure shows after it is hidden', async ({
  launch,
}) => {
  const { app, page } = await launch();
  await expect(page.getByText('No sessions yet')).toBeVisible();
  const picking = await app.evaluateHandle(({ dialog }) => {
    const [asked, answer] = [Promise.withResolvers(), Promise.withResolvers()];
    Object.assign(dialog, { showOpenDialog: () => (asked.resolve(), answer.promise) });
    return { asked, answer };
  });
  await chooseFromMenu(app, 'newSession');
  await press(page, 'Start');
  await expect(page.getByRole('button', { name: 'Cancel' })).toBeHidden();
  await press(page, 'Hide');
  await picking.evaluate(({ asked, answer }) => asked.promise.then(() => answer.reject(new Error('No picker here.'))));
  await expect(page.getByRole('alert')).toContainText('No picker here.');
});
