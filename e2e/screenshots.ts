import { join } from 'node:path';
import { projectRoot } from '../build/runtime.js';
import { launchApp } from './harness/launch.ts';
import { createScratch } from './harness/scratch.ts';
import { tour } from './screens.ts';

// Writes every screen to dist/screens, and those that the README shows to docs/images.
const IN_README = new Set(['session-light-wide', 'compare-dark-wide']);
/** Highlighting and badges follow the first paint. */
const SETTLE_MS = 700;

for (const [colorScheme, size, width, height] of [
  ['light', 'wide', 1520, 940],
  ['dark', 'wide', 1520, 940],
  ['light', 'narrow', 900, 600],
  ['dark', 'narrow', 900, 600],
] as const) {
  const scratch = createScratch();
  const { app, page } = await launchApp(scratch);
  try {
    await app.evaluate(
      ({ BrowserWindow }, wanted) => BrowserWindow.getAllWindows()[0]?.setBounds({ x: 0, y: 0, ...wanted }),
      { width, height },
    );
    await page.emulateMedia({ colorScheme });
    const shoot = async (screen: string): Promise<void> => {
      const name = `${screen}-${colorScheme}-${size}`;
      await page.waitForTimeout(SETTLE_MS);
      await page.screenshot({ path: join(projectRoot, 'dist', 'screens', `${name}.png`) });
      if (IN_README.has(name)) await page.screenshot({ path: join(projectRoot, 'docs', 'images', `${screen}.png`) });
    };
    await shoot('welcome');
    await page.getByRole('button', { name: 'Explore a sample library' }).click();
    await tour(page, app, shoot);
  } finally {
    await app.close();
    scratch.remove();
  }
}
