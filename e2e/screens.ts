import type { ElectronApplication, Page } from '@playwright/test';

const row = (page: Page, name: string) => page.getByRole('treeitem', { name }).click();
const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).first().press('Enter');
const run = (app: ElectronApplication, id: string) =>
  app.evaluate(({ Menu }, item) => Menu.getApplicationMenu()?.getMenuItemById(item)?.click(), id);

async function panel(page: Page, app: ElectronApplication, name: string): Promise<void> {
  if (!(await page.getByRole('tab', { name }).isVisible())) await run(app, 'sidePanel');
  await page.getByRole('tab', { name }).click();
}

/** Only the rows near the view exist, and a zoomed window has few. */
async function unfoldAbove(page: Page, name: RegExp): Promise<void> {
  const conversation = page.getByRole('region', { name: 'Conversation' });
  const button = conversation.getByRole('button', { name }).first();
  while (!(await button.isVisible())) await conversation.press('ArrowUp');
  await button.press('Enter');
}

type Screen = (page: Page, app: ElectronApplication) => Promise<unknown>;
const dialog =
  (id: string): Screen =>
  async (page, app) => {
    await run(app, id);
    await page.getByRole('dialog').waitFor();
  };

/** Every screen, in an order that leads from each to the next, on the sample library. Esc is pressed between them. */
const SCREENS: Record<string, Screen> = {
  async session(page) {
    await row(page, 'auth-refactor');
    await press(page, /^Edit src/);
    await page.getByRole('button', { name: /^Edit src/ }).blur();
    await page.mouse.move(0, 0);
  },
  files: (page, app) => panel(page, app, 'Files'),
  context: (page, app) => panel(page, app, 'Context'),
  details: (page, app) => panel(page, app, 'Details'),
  forks: (page, app) => panel(page, app, 'Forks'),
  async compare(page) {
    await press(page, /^try-jwt-rotation \+/);
    await press(page, 'Compare with try-server-sessions');
  },
  'compare-files': (page) => page.getByRole('tab', { name: 'Files' }).click(),
  async events(page, app) {
    await press(page, 'Sessions');
    await run(app, 'sidePanel');
    await page.getByRole('tree').press('Home');
    for (let step = 0; step < 5; step++) await page.keyboard.press('ArrowDown');
    await page.getByRole('region', { name: 'Conversation' }).getByText('Opened pull request').waitFor();
    for (const name of [/^Plan/, /^Question/]) await unfoldAbove(page, name);
  },
  search: (page) => page.getByRole('combobox', { name: 'Search' }).fill('token'),
  async menu(page) {
    await press(page, 'More actions');
    await page.getByRole('menu').waitFor();
  },
  ...Object.fromEntries(
    [
      'export',
      'startFresh',
      'explore',
      'settings',
      'palette',
      'shortcuts',
      'launchOptions',
      'branch',
      'compact',
      'clear',
      'tag',
      'forget',
      'newSession',
      'diagnostics',
    ].map((id) => [id, dialog(id)]),
  ),
};

/** Calls `visit` on each screen once it has finished loading. */
export async function tour(
  page: Page,
  app: ElectronApplication,
  visit: (name: string) => Promise<unknown>,
): Promise<void> {
  for (const [name, show] of Object.entries(SCREENS)) {
    await show(page, app);
    await page.waitForFunction(() => !document.querySelector('.spinner, [aria-busy=true]'));
    await visit(name);
    await page.keyboard.press('Escape');
  }
}
