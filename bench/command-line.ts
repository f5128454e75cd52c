import { globSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { reprise, startReprise } from '../e2e/harness/programs.ts';
import type { Scratch } from '../e2e/harness/scratch.ts';
import type { Manifest } from './generate.ts';
import type { Peers } from './peers.ts';
import { memory, watchPeak } from './processes.ts';
import { median, record, repeat, timed } from './results.ts';

const sizeOf = (pattern: string): number => globSync(pattern).reduce((sum, path) => sum + statSync(path).size, 0);

/** Whole processes, from start to exit. */
export async function measureCommandLine(
  scratch: Scratch,
  manifest: Manifest,
  peers: Peers,
  scale: number,
): Promise<void> {
  const { REPRISE_HOME: home = '', CLAUDE_CONFIG_DIR: store = '' } = scratch.env;
  const { giantSessionId: giant, medianSessionId: middling, needles } = manifest;
  async function run(...args: string[]): Promise<{ ms: number; peak: number }> {
    const start = performance.now();
    const { child, exited } = startReprise(scratch, args);
    const peak = watchPeak(
      (
        (highest = 0) =>
        () =>
          (highest = Math.max(highest, memory([child.pid ?? 0], 'VmHWM')))
      )(),
    );
    const [code] = await exited;
    if (code !== 0) throw new Error(`reprise ${args.join(' ')} exited with ${code}`);
    return { ms: performance.now() - start, peak: peak() };
  }
  const typical = async (...args: string[]): Promise<number> =>
    median(await repeat(5, async () => (await run(...args)).ms));

  const imports = await repeat(scale > 1 ? 1 : 3, () => {
    rmSync(home, { recursive: true, force: true });
    return run('import');
  });
  record({
    measure: '`reprise import`: everything stored and searchable',
    value: median(imports.map(({ ms }) => ms)),
    target: 7000 * scale,
    against: { 'one `JSON.parse` pass': peers.parsePass },
  });
  record({
    measure: '`reprise import`: peak RSS',
    value: median(imports.map(({ peak }) => peak)),
    unit: 'MB',
    target: scale > 1 ? 1000 : 750,
  });
  record({
    measure: 'Library size, of the store’s',
    value: (100 * sizeOf(join(home, 'library', '*'))) / sizeOf(join(store, 'projects/**/*.*')),
    unit: '%',
    target: 35,
  });
  record({
    measure: '`reprise list`',
    value: await typical('list', '--json'),
    target: peers.listProcess / 2,
    against: { SDK: peers.listProcess },
  });
  record({
    measure: '`reprise search`',
    value: await typical('search', needles[1]?.text ?? '', '--json'),
    against: { ripgrep: peers.ripgrep },
  });
  record({ measure: '`reprise show`, median session', value: await typical('show', middling, '--json') });

  for (const format of ['markdown', 'html', 'jsonl', 'bundle']) {
    const exports = await repeat(format === 'markdown' && scale === 1 ? 3 : 1, () =>
      run('export', giant, '--format', format, '--force', '--out', join(scratch.root, 'export')),
    );
    const isTargeted = format === 'markdown' && scale === 1;
    record({
      measure: `\`reprise export\`, giant as ${format}`,
      value: median(exports.map(({ ms }) => ms)),
      target: isTargeted ? 5000 : undefined,
    });
    if (isTargeted)
      record({
        measure: '`reprise export`, giant as markdown: peak RSS',
        value: median(exports.map(({ peak }) => peak)),
        unit: 'MB',
        target: 300,
      });
  }
  const transcript_path = join(store, manifest.sessions.find(({ id }) => id === giant)?.path ?? '');
  record({
    measure: '`reprise hook`, giant',
    value: median(
      await repeat(5, () =>
        timed(() => reprise(scratch, ['hook'], JSON.stringify({ source: 'resume', transcript_path }))),
      ),
    ),
    target: 300,
  });
}
