import { createReadStream } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { finished } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { launchApp } from '../e2e/harness/launch.ts';
import { reprise } from '../e2e/harness/programs.ts';
import { createScratch } from '../e2e/harness/scratch.ts';
import { measureCommandLine } from './command-line.ts';
import { generateStore, readManifest } from './generate.ts';
import { measurePeers } from './peers.ts';
import { installProbe } from './probe.ts';
import { measurePublic } from './public.ts';
import { measureReading } from './reading.ts';
import { table } from './results.ts';
import { measureSearch } from './search.ts';
import { measureFirstRun, measureRestart } from './start-up.ts';
import { measureWaiting } from './waiting.ts';
import { measureWorking } from './working.ts';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    /** 1 is 2,000 sessions in 1 GB. */
    scale: { type: 'string', default: '1' },
    /** A generated store, with a manifest.json, to use instead. */
    store: { type: 'string' },
    only: { type: 'string', default: 'commands,start,search,reading,waiting,working' },
  },
});
const [seed, scale] = [Number(values.seed), Number(values.scale)];
const wants = (part: string): boolean => values.only.split(',').includes(part);
const scratch = createScratch();

async function measureOnStore(): Promise<void> {
  if (values.store) scratch.env.CLAUDE_CONFIG_DIR = resolve(values.store);
  const shape = {
    seed,
    sessions: 2000 * scale,
    megabytes: 1000 * scale,
    giantMegabytes: 100 * scale,
    extraSubagents: scale > 1 ? 10_000 * scale : 0,
  };
  const manifest = values.store ? readManifest(values.store) : generateStore(scratch.store, shape);
  const peers = await measurePeers(scratch, manifest);
  if (wants('commands')) await measureCommandLine(scratch, manifest, peers, scale);
  if (wants('start')) {
    await measureFirstRun(scratch, manifest.sessions.length, peers, scale);
    await measureRestart(scratch, manifest.sessions.length, scale);
  }
  if (!['search', 'reading', 'waiting'].some(wants)) return;
  await reprise(scratch, ['import']);
  // The peers were timed with their files in the page cache, which the idle minutes can have emptied.
  for (const name of ['archive.db', 'index.db'])
    await finished(createReadStream(join(scratch.env.REPRISE_HOME ?? '', 'library', name)).resume());
  const running = await launchApp(scratch);
  try {
    await running.page.getByRole('tree').waitFor();
    await installProbe(running.page);
    await running.page.evaluate(() => probe.call('import.catchUp', {}));
    if (wants('search')) await measureSearch(running, scratch, manifest, peers, scale);
    if (wants('waiting')) await measureWaiting(running, scratch, manifest);
    if (wants('reading')) await measureReading(running, scratch, manifest, peers);
  } finally {
    await running.app.close();
  }
}

try {
  if (['commands', 'start', 'search', 'reading', 'waiting'].some(wants)) await measureOnStore();
  if (wants('working')) await measureWorking(seed);
  if (wants('public')) await measurePublic();
  console.log(
    `\n${table()}\n\n${cpus().length} cores of ${cpus()[0]?.model}, Electron ${process.versions.electron}, seed ${seed}.`,
  );
} finally {
  scratch.remove();
}
