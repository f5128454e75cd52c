import { join } from 'node:path';
import { launchApp } from '../e2e/harness/launch.ts';
import { reprise } from '../e2e/harness/programs.ts';
import { createScratch } from '../e2e/harness/scratch.ts';
import { copyWritable, storesOf } from '../e2e/stores/shared-stores.ts';
import { openInWindow } from './open-in-window.ts';
import { callsThrough, installProbe } from './probe.ts';
import { fail, median, percentile, record, repeat, timed } from './results.ts';

/** Transcripts of real sessions, which no generator shaped. */
export async function measurePublic(): Promise<void> {
  const scratch = createScratch();
  for (const { folder } of storesOf('public')) copyWritable(join(folder, 'projects'), join(scratch.store, 'projects'));
  record({ measure: 'Public transcripts: `reprise import`', value: await timed(() => reprise(scratch, ['import'])) });
  const { app, page } = await launchApp(scratch);
  try {
    await page.getByRole('tree').waitFor();
    await installProbe(page);
    const sessions = (await callsThrough(page)('sessions.list', {})).value;
    const opens = await repeat(sessions.length, (index) => openInWindow(page, sessions[index] ?? fail('no session')));
    record({
      measure: `Public transcripts: open on screen, median of ${opens.length}`,
      value: median(opens),
      target: 50,
    });
    record({ measure: 'Public transcripts: open on screen, p95', value: percentile(opens, 0.95) });
  } finally {
    await app.close();
    scratch.remove();
  }
}
