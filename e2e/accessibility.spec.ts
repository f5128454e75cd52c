import { expect, expectAccessible, press, test } from './harness/fixtures.ts';
import { tour } from './screens.ts';

for (const [colorScheme, zoom] of [
  ['light', 1],
  ['dark', 2],
]) {
  test(`every screen passes axe, ${colorScheme} at ${100 * zoom}% zoom`, async ({ launch }) => {
    const { app, page } = await launch();
    await page.emulateMedia({ colorScheme });
    await press(page, 'Explore a sample library');
    await expect(page.getByRole('tree')).toBeVisible();
    await app.evaluate(
      ({ BrowserWindow }, factor) => BrowserWindow.getAllWindows()[0].webContents.setZoomFactor(factor),
      zoom,
    );
    await tour(page, app, (name) => test.step(name, () => expectAccessible(page)));
  });
}
