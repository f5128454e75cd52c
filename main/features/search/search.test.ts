import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

const ids = (hits) => hits.map(({ id }) => id);

test('a search finds exactly what a brute-force scan finds', async () => {
  const { scratch, search } = openReprise();
  const letters = fc.constantFrom(...'abAB c.*(\\[-_éÉßσΣςжЖ数据库検索한글'.split(''), '😀', '𐐀', '𐐨', 'K', '\u212a');
  const texts = (
    await fc.sample(fc.string({ unit: letters, minLength: 5, maxLength: 300, size: 'max' }), { numRuns: 400 })
  ).map((text) => `>${text}`);
  const messages = [];
  for (let start = 0; start < texts.length; start += 20) {
    const transcript = newTranscript(scratch);
    for (const [index, text] of texts.slice(start, start + 20).entries()) {
      [transcript.prompt, transcript.reply, transcript.think][index % 3](text);
      messages.push({ id: transcript.id, text });
    }
    transcript.save();
  }
  const fold = (text) => Array.from(text, (letter) => (letter === 'ς' ? 'σ' : letter.toLowerCase())).join('');
  const fragment = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 12 }), fc.boolean());
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...texts),
      fc.array(fragment, { minLength: 1, maxLength: 3 }),
      async (source, fragments) => {
        const all = Array.from(source);
        const terms = fragments.map(([at, length, lower]) =>
          (lower ? fold : String)(all.slice(at % all.length, (at % all.length) + length).join('')),
        );
        const expected = messages.filter(({ text }) => terms.every((term) => fold(text).includes(fold(term))));
        expect(ids(await search(terms.map((term) => `"${term}"`).join(' '))).toSorted()).toEqual(
          ids(expected).toSorted(),
        );
      },
    ),
    { numRuns: 150 },
  );
});

test('every kind of text is found, with the rows that lead to it, also once swept', async () => {
  const { scratch, search, call } = openReprise();
  const main = newTranscript(scratch).turn('w-prompt', 'w-reply');
  main.think('w-thinking');
  main.bash('echo w-input', 'w-output');
  main.tool('Bash', { command: 'flood' }, `<persisted-output>\nSaved to ${main.sidecars}/tool-results/flood.txt`);
  writeFile(join(main.sidecars, 'tool-results', 'flood.txt'), 'w-spilled');
  main.tool('Agent', { prompt: 'look' }, 'found', { agentId: 'a1' });
  newTranscript(scratch, { id: main.id, agentId: 'a1' }).turn('look', 'w-subagent').save();
  const fork = main.state.leaf;
  main.turn('detour', 'w-rewound').state.leaf = fork;
  main.turn('onward').save();
  await call('import.catchUp', {});
  rmSync(scratch.store, { recursive: true });

  for (const [word, depth] of Object.entries({
    prompt: 1,
    reply: 1,
    thinking: 1,
    input: 1,
    output: 1,
    spilled: 1,
    subagent: 2,
    rewound: 2,
  })) {
    const [hit, ...others] = await search(`w-${word}`);
    expect({ others, snippet: hit.snippet }).toEqual({ others: [], snippet: expect.stringContaining(`w-${word}`) });
    const keys = await call('search.trail', { session: hit.session, spot: hit.spot });
    const uuid = await call('search.uuid', { session: hit.session, spot: hit.spot });
    expect({ word, depth: keys.length, uuid }).toEqual({ word, depth, uuid: expect.any(String) });
    const { rows } = await call('reader.rows', { session: hit.session, within: keys.slice(0, -1), count: 100 });
    expect(rows.map(({ key }) => key)).toContain(keys.at(-1));
  }
});

test('words must share a message, and quotes make a phrase', async () => {
  const { scratch, search } = openReprise();
  const together = newTranscript(scratch).turn('red and blue').save();
  newTranscript(scratch).turn('red', 'blue').save();
  expect(ids(await search('blue red'))).toEqual([together.id]);
  expect(ids(await search('"red and"'))).toEqual([together.id]);
  expect(await search('"red blue"')).toEqual([]);
});

test('names come first, then prompts, then the rest, and each of those recent first', async () => {
  const { scratch, search } = openReprise();
  const at = (day) => newTranscript(scratch, { startAt: Date.UTC(2026, 0, day) });
  const named = at(1).turn('x');
  named.name('otter');
  const sessions = [
    named,
    at(3).turn('otter'),
    at(2).turn('otter'),
    at(5).turn('x', 'otter'),
    at(4).turn('x', 'otter'),
  ];
  for (const session of sessions) session.save();
  expect(ids(await search('otter'))).toEqual(ids(sessions));
});

test('history that forks share is one hit, in the session where it began', async () => {
  const { scratch, search, call, session } = openReprise();
  const parent = newTranscript(scratch).turn('start', 'shared heron').save();
  const child = await call('forks.branch', { session: (await session(parent.id)).key, name: 'child' });
  await call('forks.branch', { session: child.key, name: 'grandchild' });
  expect(ids(await search('heron'))).toEqual([parent.id]);
  parent.turn('a later start').save();
  await search('');
  expect((await call('search.query', { text: 'start', limit: 9, onePerSession: true })).hits).toHaveLength(1);
});

test('filters narrow by project, branch, source, date and tag', async () => {
  const { scratch, search, call, session } = openReprise();
  const shop = newTranscript(scratch, { gitBranch: 'feat/a', startAt: Date.UTC(2026, 0, 10) })
    .turn('kiwi')
    .save();
  const api = newTranscript(scratch, { cwd: '/p/my api', startAt: Date.UTC(2026, 5, 10) })
    .turn('x', 'kiwi')
    .save();
  await call('organise.tag', { sessions: [(await session(api.id)).key], tag: 'Urgent', on: true });
  for (const filter of ['project:shop', 'branch:feat/', 'in:prompt', 'before:2026-03-01'])
    expect(ids(await search(`kiwi ${filter}`))).toEqual([shop.id]);
  for (const filter of ['project:"my api"', 'in:reply', 'after:2026-03-01', 'tag:urgent'])
    expect(ids(await search(`${filter} kiwi`))).toEqual([api.id]);
  expect(ids(await search('tag:urgent'))).toEqual([api.id]);
  await expect(search('after:2026-02-31')).rejects.toThrow('is not a date');
  await expect(search('in:soup')).rejects.toThrow('prompt, reply or tool');
});

test('file: looks across worktrees, and puts edits first', async () => {
  const { scratch, search, call } = openReprise();
  const worktree = join(scratch.project, '.claude', 'worktrees', 'gone');
  const editor = newTranscript(scratch, { cwd: worktree, startAt: 1e12 }).turn('edit');
  editor.edit(join(worktree, 'src/tax.ts'), 'a\n', 'a', 'b');
  const reader = newTranscript(scratch).turn('read');
  reader.read(join(scratch.project, 'src/tax.ts'), 'a\n');
  const stranger = newTranscript(scratch, { cwd: '/other', startAt: 1.1e12 }).turn('read');
  stranger.read('/other/src/tax.ts', 'a\n');
  for (const each of [editor, reader, stranger]) each.save();
  expect(ids(await search('file:tax.ts'))).toEqual(ids([editor, reader, stranger]));
  expect(ids(await search(`file:${join(scratch.project, 'src/tax.ts')}`))).toEqual(ids([editor, reader]));
  expect(await call('search.files', { text: 'TAX' })).toEqual(['src/tax.ts']);
});

test('an id finds its session, and a pull request the one that opened it first', async () => {
  const { scratch, search } = openReprise();
  const url = 'https://git.example.com/shop/shop/pull/48';
  const opener = newTranscript(scratch, { startAt: 1e12 }).turn('ship it');
  opener.bash('gh pr create --fill', url);
  const reviewer = newTranscript(scratch).turn(`review ${url}`).save();
  newTranscript(scratch).turn(`review ${url}2`).save();
  opener.save();
  expect([...new Set(ids(await search(`${url}/files`)))]).toEqual([opener.id, reviewer.id]);
  expect(ids(await search(opener.id))).toEqual([opener.id]);
});

test('a new search cancels the one before it', async () => {
  const { scratch, call } = openReprise();
  const transcript = newTranscript(scratch).turn('x');
  for (let index = 0; index < 1500; index++) transcript.reply('lorem ipsum '.repeat(3000));
  transcript.save();
  await call('import.catchUp', {});
  const results = await Promise.all(['q', 'lorem'].map((text) => call('search.query', { text, limit: 1 })));
  expect(results).toMatchObject([null, { hits: [{ source: 'reply' }] }]);
});

test('a slow search tells of its first hits, in their final order', async () => {
  const { scratch, services, call } = openReprise();
  for (let index = 0; index < 5; index++) newTranscript(scratch).turn('Fix the JWT').save();
  await call('import.catchUp', {});
  const reported = [];
  services.onEvent((event) => event.type === 'search.progress' && reported.push(event.hits));
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 30));
  onTestFinished(() => clock.mockRestore());
  const { hits } = await call('search.query', { text: 'jwt', limit: 20, onePerSession: true });
  expect(reported).toEqual([1, 2, 3, 4, 5].map((length) => hits.slice(0, length)));
});

test('`file:` finds every session among a thousand', async () => {
  const { scratch, call, search } = openReprise();
  for (let index = 0; index < 1000; index++) {
    const transcript = newTranscript(scratch).turn('read it');
    transcript.read(`${scratch.project}/${index % 2 ? 'Odd' : 'even'}-${index}.ts`, 'text');
    transcript.save();
  }
  expect(await search('file:odd-')).toHaveLength(500);
  expect(await call('search.files', { text: 'D-999' })).toEqual(['Odd-999.ts']);
});
