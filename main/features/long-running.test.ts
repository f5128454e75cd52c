import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sessionSteps } from '../../e2e/harness/arbitraries.ts';
import { openReprise, useScratch } from '../../e2e/harness/library.ts';
import { writeFile } from '../../e2e/harness/scratch.ts';
import { newTranscript } from '../../e2e/harness/transcripts.ts';

/** What can happen to a session. `n` is any number. */
const EVENTS = {
  turn: ({ transcript, flush, n }) => flush(transcript.turn(`walrus ${n}`, `narwhal ${n}`)),
  steps({ transcript, flush, steps }) {
    for (const step of steps) step(transcript);
    flush();
  },
  read({ transcript, flush, scratch, n }) {
    transcript.read(scratch.write(`${n % 3}.ts`, `one\ntwo ${n}\n`), `one\ntwo ${n}\n`);
    flush();
  },
  edit: ({ scratch, n }) => scratch.write(`${n % 3}.ts`, `one\nchanged ${n}\n`),
  subagent({ transcript, flush, scratch, n }) {
    const agent = newTranscript(scratch, { id: transcript.id, agentId: `a${n % 2}` });
    agent.read(join(scratch.project, '0.ts'), `walrus of a subagent ${n}\n`);
    agent.save();
    transcript.tool('Task', { prompt: 'Look' }, 'Found.', { agentId: `a${n % 2}` });
    flush();
  },
  secret: ({ transcript, flush, n }) => flush(transcript.turn(`API_TOKEN=abc${n}def456ghi789`)),
  tear: ({ file }) => existsSync(file.path) && appendFileSync(file.path, '{"type":"assis'),
  rewrite({ file, n }) {
    if (!existsSync(file.path)) return;
    const lines = readFileSync(file.path, 'utf8').split(/(?<=\n)/);
    const cut = n % lines.length;
    writeFile(file.path, (n % 2 ? lines.slice(cut) : lines.slice(0, cut)).join(''));
  },
  move({ file, scratch, n }) {
    const folder = join(scratch.store, 'projects', `moved-${n % 2}`);
    mkdirSync(folder, { recursive: true });
    if (existsSync(file.path)) renameSync(file.path, (file.path = join(folder, basename(file.path))));
  },
  sweep: ({ file }) => rmSync(file.path, { force: true }),
  fork({ transcript, add, n }) {
    add((fork) => fork.copyFrom(transcript, n % 2 === 0));
  },
  restore: ({ call, key }) => key && call('sessions.restore', { session: key }),
  tag: ({ call, key, n }) => key && call('organise.tag', { sessions: [key], tag: 'walrus', on: n % 2 === 0 }),
  forget: ({ call, key }) => key && call('organise.forget', { sessions: [key] }),
};

const events = fc.array(
  fc.record({
    kind: fc.constantFrom(...Object.keys(EVENTS)),
    which: fc.nat(9),
    n: fc.nat(99),
    steps: sessionSteps,
    elsewhere: fc.boolean(),
  }),
  { minLength: 8, maxLength: 16 },
);

async function answers({ call }) {
  const sessions = await call('sessions.list', {});
  const found = { sessions };
  for (const text of ['walrus', 'narwhal', 'file:0.ts', 'tag:walrus'])
    found[text] = (await call('search.query', { text, limit: 1000 })).hits
      .map(({ session, snippet }) => `${session} ${snippet}`)
      .toSorted();
  for (const { key: session } of sessions)
    found[session] = {
      rows: await call('reader.rows', { session, count: 500 }),
      prose: await call('reader.rows', { session, count: 500, proseOnly: true }),
      files: await call('staleness.check', { session, everything: true }),
      badge: await call('staleness.badges', { sessions: [session] }),
      family: await call('forks.family', { session }),
      comparison: await call('forks.compare', { left: sessions[0].key, right: session }),
      export: await call('export.preview', { sessions: [session], options: { format: 'text', subagents: true } }),
    };
  return found;
}

test('whatever happens to sessions, a Reprise that stayed open answers like one that has just started', async () => {
  await fc.assert(
    fc.asyncProperty(events, async (happenings) => {
      const scratch = useScratch();
      const open = openReprise(scratch);
      const made = [];
      function add(start) {
        const transcript = newTranscript(scratch);
        const file = { path: transcript.path, written: 0 };
        function flush() {
          mkdirSync(join(file.path, '..'), { recursive: true });
          appendFileSync(file.path, transcript.lines.slice(file.written).join(''));
          file.written = transcript.lines.length;
        }
        start(transcript);
        flush(transcript.turn(`walrus of session ${made.length}`));
        made.push({ transcript, file, flush });
      }
      add(() => {});
      await open.call('import.catchUp', {});
      for (const { kind, which, elsewhere, ...details } of happenings) {
        const other = openReprise(scratch);
        const { call, services } = elsewhere ? other : open;
        const chosen = made[which % made.length];
        const key = services.sessions.find(1, chosen.transcript.id)?.key;
        await EVENTS[kind]({ ...chosen, ...details, scratch, add, call, key });
        await call('import.catchUp', {});
        expect(await answers(open)).toEqual(await answers(other));
        await other.services.close();
      }
      await open.services.close();
    }),
    { numRuns: 25 },
  );
});

test('a change to how long Claude Code keeps sessions counts at once', async () => {
  const { scratch, session } = openReprise();
  const transcripts = [0, 1].map(() => newTranscript(scratch).turn('hello').save());
  const tenDaysAgo = new Date(Date.now() - 10 * 86_400_000);
  for (const { path } of transcripts) utimesSync(path, tenDaysAgo, tenDaysAgo);
  async function isPurgedOnceGone({ id, path }) {
    await session(id);
    rmSync(path);
    return (await session(id)).purged;
  }
  expect(await isPurgedOnceGone(transcripts[0])).toBe(true);
  writeFile(join(scratch.store, 'settings.json'), '{"cleanupPeriodDays":7}');
  expect(await isPurgedOnceGone(transcripts[1])).toBe(false);
});

test('a deleted file has its weight when a rewind brings it back into the context', async () => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch).turn('hello');
  transcript.read(join(scratch.project, 'gone.ts'), 'a line of some length\n'.repeat(1800));
  transcript.read(scratch.write('kept.ts', 'one\n'), 'one\n');
  const leaf = transcript.reply('Read.');
  transcript.turn('go on').compact('summary');
  const { key } = await session(transcript.turn('more').save().id);
  await call('staleness.check', { session: key, everything: true });
  transcript.state.leaf = leaf;
  await session(transcript.turn('again').save().id);
  expect((await call('staleness.check', { session: key })).staleShare).toBeGreaterThan(0.9);
});

test('an index of another version is rebuilt only once nothing has it open', async () => {
  const { scratch, services, session } = openReprise();
  await session(newTranscript(scratch).turn('walrus').save().id);
  services.library.index.exec('pragma user_version = 1');
  expect(() => openReprise(scratch)).toThrow('Another version of Reprise');
  await services.close();
  expect(await openReprise(scratch).search('walrus')).toHaveLength(1);
});
