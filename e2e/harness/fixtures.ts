import { AxeBuilder } from '@axe-core/playwright';
import { test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import { installClaude } from './claude.ts';
import { launchApp, type RunningApp } from './launch.ts';
import { createScratch, type Scratch } from './scratch.ts';
import { type ScriptedApi, startScriptedApi } from './scripted-api.ts';
import { newTranscript } from './transcripts.ts';

interface Fixtures {
  scratch: Scratch;
  /** Using it installs the real CLI on the scratch machine. */
  api: ScriptedApi;
  launch: () => Promise<RunningApp>;
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
  async scratch({}, provide) {
    const scratch = createScratch();
    await provide(scratch);
    scratch.remove();
  },
  async api({ scratch }, provide) {
    const api = await startScriptedApi();
    installClaude(scratch, api);
    await provide(api);
    api.close();
  },
  async launch({ scratch }, provide, info) {
    const launched: RunningApp[] = [];
    const errors: Error[] = [];
    await provide(async () => {
      const running = await launchApp(scratch);
      running.page.setDefaultTimeout(20_000);
      running.page.on('pageerror', (error) => errors.push(error));
      launched.push(running);
      return running;
    });
    for (const { app, page } of launched.filter((running) => !running.page.isClosed())) {
      if (info.status !== 'passed') await page.screenshot({ path: info.outputPath('failure.png') }).catch(() => {});
      await answerMessageBoxes(app, 1);
      await app.close();
    }
    expect(errors).toEqual([]);
  },
});

export { expect };

/** Native dialogs cannot be clicked from a test, so these stand in for the person. */
export function answerMessageBoxes(app: ElectronApplication, button: number) {
  return app.evaluate(({ dialog }, response) => {
    const asked: unknown[] = [];
    Object.assign(dialog, {
      asked,
      showMessageBox: async (_: unknown, box: unknown) => (asked.push(box), { response }),
    });
  }, button);
}

export function answerPathDialogs(app: ElectronApplication, path: string) {
  return app.evaluate(({ dialog }, filePath) => {
    Object.assign(dialog, {
      showOpenDialog: async () => ({ filePaths: [filePath] }),
      showSaveDialog: async () => ({ filePath }),
    });
  }, path);
}

export function clipboardText(app: ElectronApplication): Promise<string> {
  return app.evaluate(({ clipboard }) => clipboard.readText());
}

export function sessionRow(page: Page, title: string | RegExp) {
  return page.getByRole('tree', { name: 'Sessions' }).getByRole('treeitem', { name: title });
}

export function project(page: Page, name: string | RegExp) {
  return page.getByRole('navigation', { name: 'Projects' }).getByRole('button', { name });
}

export function conversation(page: Page) {
  return page.getByRole('region', { name: 'Conversation' });
}

/** Runs a command from the native menu. */
export function chooseFromMenu(app: ElectronApplication, id: string) {
  return app.evaluate(({ Menu }, item) => Menu.getApplicationMenu()?.getMenuItemById(item)?.click(), id);
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode(true).analyze();
  expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`)).toEqual([]);
}

export function composer(page: Page) {
  return page.getByRole('region', { name: 'Composer' });
}

export async function type(page: Page, text: string): Promise<void> {
  await composer(page).getByRole('textbox', { name: 'Message' }).fill(text);
  await composer(page)
    .getByRole('button', { name: /^(Continue|Start|Queue)$/ })
    .click();
}

/** Waits for a reply, and for its turn to end. */
export async function expectReply(page: Page, text: string): Promise<void> {
  await expect(conversation(page).getByText(text)).toBeVisible();
  await expect(composer(page).getByRole('button', { name: 'Stop' })).toBeHidden();
}

export function heading(page: Page) {
  return page.getByRole('heading', { level: 1 });
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}

export async function submitDialog(page: Page, name: string): Promise<void> {
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

/** The app, with one short session open. */
export async function openSession(scratch, launch, options = {}) {
  const transcript = newTranscript(scratch, options).turn('Earlier prompt', 'Earlier reply').save();
  const running = await launch();
  await sessionRow(running.page, 'Earlier prompt').click();
  return { ...running, transcript };
}

/** The id of the app's process of this name or type. */
export function pidOf(app: ElectronApplication, wanted: string): Promise<number> {
  return app.evaluate(
    (electron, name) => electron.app.getAppMetrics().find((each) => each.name === name || each.type === name).pid,
    wanted,
  );
}
