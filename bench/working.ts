import { globSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Session } from '../contract/views/session.ts';
import { installClaude } from '../e2e/harness/claude.ts';
import { launchApp } from '../e2e/harness/launch.ts';
import { createScratch } from '../e2e/harness/scratch.ts';
import { startScriptedApi } from '../e2e/harness/scripted-api.ts';
import { newTranscript } from '../e2e/harness/transcripts.ts';
import { longestReadDuring } from './during.ts';
import { writeTurn } from './generate.ts';
import { openInWindow } from './open-in-window.ts';
import { callsThrough, installProbe } from './probe.ts';
import { memory, pidsOf, SETTLE_MS } from './processes.ts';
import { fail, median, record, repeat } from './results.ts';
import { createText } from './text.ts';

const ROUNDS = 3;

/** What people do with sessions, on a small store of its own whose project exists. Each round has its own sessions, so no cache helps. */
export async function measureWorking(seed: number): Promise<void> {
  const scratch = createScratch();
  const api = await startScriptedApi();
  installClaude(scratch, api);
  const text = createText(seed);
  const turns = (count: number, transcript = newTranscript(scratch)) => {
    for (let turn = 0; turn < count; turn++) writeTurn(transcript, text);
    return transcript;
  };
  const files = Array.from({ length: 200 }, (_, index) => ({ content: text.code(150), index })).map(
    ({ content, index }) => ({
      content,
      path: scratch.write(`src/${index}.ts`, index % 10 === 0 ? `// changed\n${content}` : content),
    }),
  );
  const afterReading = (megabytes: number): string => {
    const transcript = newTranscript(scratch).turn('start');
    while (transcript.state.bytes < megabytes * 1e6) turns(50, transcript).compact('Summary.');
    for (const { path, content } of files) transcript.read(path, content);
    return transcript.save().id;
  };
  const rounds = Array.from({ length: ROUNDS }, () => {
    const root = turns(20).save();
    const forks = [0, 1].map(() => {
      const fork = newTranscript(scratch);
      fork.copyFrom(root);
      return turns(500, fork).save().id;
    });
    return { root, forks, small: afterReading(0), giant: afterReading(100) };
  });

  const { app, page } = await launchApp(scratch);
  try {
    await page.waitForLoadState();
    await installProbe(page);
    const call = callsThrough(page);
    await call('import.catchUp', {});
    const sessions = (await call('sessions.list', {})).value;
    const find = (id: string | undefined): Session =>
      sessions.find((session) => session.id === id) ?? fail('a session is missing');
    const eachRound = async (measure: (round: (typeof rounds)[number]) => Promise<{ ms: number }>): Promise<number> =>
      median(await repeat(ROUNDS, async (index) => (await measure(rounds[index] ?? fail('no round'))).ms));
    const check = async (id: string) => {
      // As in the window, the session is opened first. The list's badges may have checked these files, so they are written again.
      await call('reader.rows', { session: find(id).key, count: 25 });
      for (const [index, { content }] of files.entries())
        scratch.write(`src/${index}.ts`, index % 10 === 0 ? `// changed\n${content}` : content);
      return call('staleness.check', { session: find(id).key });
    };
    record({ measure: 'Staleness of 200 files', value: await eachRound(({ small }) => check(small)), target: 50 });
    record({
      measure: 'Staleness of 200 files in a 100 MB session',
      value: await eachRound(({ giant }) => check(giant)),
      target: 50,
    });
    record({
      measure: 'Compare two forks of 500 turns',
      value: await eachRound(({ forks: [left, right] }) =>
        call('forks.compare', { left: find(left).key, right: find(right).key }),
      ),
      target: 200,
    });
    record({
      measure: 'Branch a session of 20 turns',
      value: await eachRound(({ root }) => call('forks.branch', { session: find(root.id).key })),
    });
    record({
      measure: 'Rename it',
      value: await eachRound(({ root }) => call('sessions.rename', { session: find(root.id).key, name: 'renamed' })),
    });
    await app.evaluate(
      ({ dialog }, filePath) => void Object.assign(dialog, { showSaveDialog: async () => ({ filePath }) }),
      join(scratch.root, 'export'),
    );
    for (const format of ['text', 'markdown', 'html', 'pdf', 'json', 'jsonl', 'bundle'] as const) {
      record({
        measure: `Export it as ${format}`,
        value: await eachRound(({ root }) =>
          call('export.run', { sessions: [find(root.id).key], options: { format }, to: 'disk' }),
        ),
      });
    }
    for (const { root } of rounds) rmSync(root.path);
    record({
      measure: 'Restore it',
      value: await eachRound(({ root }) => call('sessions.restore', { session: find(root.id).key })),
    });
    record({
      measure: 'Forget it',
      value: await eachRound(({ root }) => call('organise.forget', { sessions: [find(root.id).key] })),
    });

    const live = newTranscript(scratch).turn('live').save();
    await call('import.catchUp', {});
    const liveSession = (await call('sessions.resolve', { ref: live.id })).value[0] ?? fail('no live session');
    await openInWindow(page, liveSession);
    await page.evaluate(() => probe.type('#search', ''));
    api.on(
      'Go long',
      `Here goes. ${Array.from({ length: 150 }, () => `${text.words(40)}\n\n\`\`\`ts\n${text.code(4)}\`\`\``).join('\n\n')}\n\nThe very end.`,
    );
    await page.getByRole('textbox', { name: 'Message' }).fill('Go long');
    await page.evaluate(() => probe.longestTask());
    await page.keyboard.press('Enter');
    const started = page.evaluate(() => probe.painted('.row.reply .markdown', 'Here goes.'));
    record({
      measure: 'The first prompt since the start: longest engine read',
      value: await longestReadDuring(call, liveSession.key, started),
      target: 50,
    });
    await page.getByText('The very end.').waitFor();
    await page.getByRole('button', { name: 'Stop' }).waitFor({ state: 'hidden' });
    record({
      measure: 'Streaming a 70 KB reply: longest task (0 is under 50)',
      value: await page.evaluate(() => probe.longestTask()),
      target: 50,
    });

    const pids = await pidsOf(app);
    const librarySize = (): number =>
      globSync(join(scratch.env.REPRISE_HOME ?? '', 'library', '*.db')).reduce(
        (sum, path) => sum + statSync(path).size,
        0,
      );
    const [sizeBefore, bytesBefore] = [librarySize(), live.state.bytes];
    const follow = async (): Promise<number> => {
      for (let line = 0; line < 5000; line++) {
        live.reply(text.words(40));
        live.save();
        await (line % 2 === 0 ? setTimeout(4) : setImmediate());
      }
      await call('import.catchUp', {});
      await setTimeout(SETTLE_MS);
      return memory(pids, 'Pss');
    };
    const halfway = await follow();
    record({
      measure: 'PSS after following 10,000 appends',
      value: await follow(),
      unit: 'MB',
      against: { 'after 5,000': halfway },
    });
    record({
      measure: 'Library growth, of the bytes appended',
      value: (100 * (librarySize() - sizeBefore)) / (live.state.bytes - bytesBefore),
      unit: '%',
    });
  } finally {
    await app.close();
    api.close();
    scratch.remove();
  }
}
