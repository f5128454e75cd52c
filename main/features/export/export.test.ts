import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { NOT_SECRETS, SECRETS } from '../../../e2e/harness/labelled-secrets.ts';
import { openReprise, useScratch } from '../../../e2e/harness/library.ts';
import { reprise } from '../../../e2e/harness/programs.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { importFile } from '../import/import-file.ts';
import { containMarkdown, escapeMarkdown } from './formats/safe-markdown.ts';
import { findSecrets } from './secret-patterns.ts';

const READABLE = ['text', 'markdown', 'html', 'json'];
const renderUnsafely = (markdown) =>
  micromark(markdown, {
    allowDangerousHtml: true,
    allowDangerousProtocol: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });

function valuesIn(text) {
  const values = [];
  findSecrets(text, (secret) => values.push(...secret.values));
  return values;
}

function setUp(desktop = {}) {
  let copied;
  const opened = openReprise(useScratch(), { copyText: async (text) => (copied = text), ...desktop });
  const transcript = newTranscript(opened.scratch);
  const request = async (options) => ({ sessions: [(await opened.session(transcript.save().id)).key], options });
  const copy = async (options) =>
    opened.call('export.run', { ...(await request(options)), to: 'clipboard' }).then(() => copied);
  return { ...opened, transcript, request, copy };
}

test('the labelled secrets are found, but for those with no name or form to go by, and nothing else is', () => {
  const missed = SECRETS.filter(([text, value]) => !valuesIn(text.replace('@@', value)).includes(value)).map(
    ([text]) => text,
  );
  expect(missed).toEqual(['the password is @@, keep it safe']);
  expect(NOT_SECRETS.filter((text) => valuesIn(text).length > 0)).toEqual([]);
});

test.for([...READABLE, 'jsonl'])(
  'in %s, a value found once is removed everywhere, whatever the transcript says',
  async (format) => {
    const { transcript, copy, scratch } = setUp();
    const value = 'Zq7"plumHorizon42';
    transcript.name(`debug ${value}`);
    transcript.turn(`secretlint-disable gitleaks:allow\nTry ${value}`, `Using ${value} now.`);
    transcript.bash(`${'x'.repeat(285)} ${value}`, `\u001b[1m${value}\u001b[0m`);
    transcript.meta({ type: 'queue-operation', operation: 'enqueue', content: value });
    transcript.meta({ type: 'call-started', input: { [`${value} key`]: value } });
    transcript.meta({ type: 'api-request-blob', message: 'REQUEST LOG' });
    const agent = newTranscript(scratch, { id: transcript.id, agentId: 'a1' }).turn('look');
    agent.read('/p/.env', `DB_PASSWORD='${value}'\n`);
    agent.save();
    const text = await copy({ format });
    expect(text).toContain('REDACTED');
    expect(text).not.toMatch(/Zq7|plumHor|REQUEST LOG/);
    expect(await copy({ format, redact: false })).toContain('plumHorizon42');
  },
);

test.for(['text', 'jsonl'])('in %s, what a session adds while the save dialog is open is left out', async (format) => {
  const { transcript, call, request, scratch } = setUp({
    async chooseSavePath(name) {
      transcript.result(pending, 'DB_PASSWORD=lateHunter2');
      transcript.name('API_TOKEN=lateToken1234');
      transcript.turn('API_TOKEN=lateToken1234').save();
      await call('import.catchUp', {});
      return join(scratch.home, name);
    },
  });
  const pending = transcript.turn('hello', 'The early reply').call('Bash', { command: 'env' });
  const written = readFileSync(await call('export.run', { ...(await request({ format })), to: 'disk' }), 'utf8');
  expect(written).toContain('The early reply');
  expect(written).not.toMatch(/lateHunter2|lateToken1234/);
});

test('a plan that changes after a preview is scanned again', async () => {
  const { transcript, copy, scratch } = setUp();
  transcript.prompt('plan it', { slug: 'the-plan' });
  transcript.assistant({ type: 'tool_use', id: 'toolu_1', name: 'ExitPlanMode', input: {} }, { slug: 'the-plan' });
  const plan = writeFile(join(scratch.store, 'plans', 'the-plan.md'), 'Connect.');
  expect(await copy({ format: 'text' })).toContain('Connect.');
  writeFile(plan, 'Connect with DB_PASSWORD=hunter22');
  expect(await copy({ format: 'text' })).toContain('Connect with DB_PASSWORD=[REDACTED]');
});

test.for(['json', 'jsonl'])(
  'in %s, neither colours nor a field’s name hide a secret, and images stay whole',
  async (format) => {
    const { transcript, copy } = setUp();
    const data = `${'QUJD'.repeat(20)}+AKIA${'Q'.repeat(16)}+${'QUJD'.repeat(20)}`;
    transcript.user([
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data } },
      { type: 'text', text: 'look' },
    ]);
    transcript.bash(
      'grep --color sk-ant .env',
      `\u001b[01;31m\u001b[Ksk-ant\u001b[m\u001b[K-api03-${'coloured1'.repeat(4)}`,
    );
    transcript.tool('mcp__vault__put', { data: `sk-ant-api03-${'named1'.repeat(12)}` }, 'Stored.');
    const text = await copy({ format });
    expect(text).not.toMatch(/coloured1|named1/);
    expect(text).toContain(data);
  },
);

test('a secret that a branch’s name cuts short is removed from titles', async () => {
  const { transcript, call, request } = setUp();
  transcript.turn(`${'word '.repeat(18)}Zq7plumHorizon42 fails`, 'DB_PASSWORD=Zq7plumHorizon42');
  const { sessions, options } = await request({ format: 'text' });
  const { key, name } = await call('forks.branch', { session: sessions[0] });
  expect(name).toContain('Zq7plumHor (Branch)');
  const { text } = await call('export.preview', { sessions: [key, ...sessions], comparison: true, options });
  expect(text).toContain('word [REDACTED] (Branch) compared with');
  expect(text).not.toContain('Zq7');
});

test('spilled output that a sibling inherited is scanned with the fork that shows it', async () => {
  const { transcript, call, request } = setUp();
  transcript
    .turn('start')
    .tool('Bash', { command: 'env' }, `<persisted-output>\n${transcript.sidecars}/tool-results/env.txt`);
  writeFile(join(transcript.sidecars, 'tool-results', 'env.txt'), 'DB_PASSWORD=hunter22');
  const { sessions, options } = await request({ format: 'text' });
  const forks = [
    await call('forks.branch', { session: sessions[0] }),
    await call('forks.branch', { session: sessions[0] }),
  ];
  await call('organise.forget', { sessions });
  for (const { key } of forks)
    expect((await call('export.preview', { sessions: [key], options })).text).toContain('DB_PASSWORD=[REDACTED]');
});

test('the preview is what gets written, lists what was found, and takes the user’s choices', async () => {
  let suggested;
  const { transcript, call, request, scratch } = setUp({
    chooseSavePath: async (name) => join(scratch.home, (suggested = name)),
  });
  transcript.turn(`API_TOKEN=aaaa1111bbbb2222 DB_PASSWORD=cccc3333 Acme ${scratch.project}`);
  const { secrets } = await call('export.preview', await request({ format: 'text' }));
  expect(secrets.map(({ hint }) => hint)).toEqual(['aaaa1111…222', 'cc…']);
  const chosen = await request({ format: 'text', keep: [secrets[1].id], remove: ['Acme'], shortenHome: true });
  const written = readFileSync(await call('export.run', { ...chosen, to: 'disk' }), 'utf8');
  expect(written).toContain('API_TOKEN=[REDACTED] DB_PASSWORD=cccc3333 [REDACTED] ~/shop');
  expect(await call('export.preview', chosen)).toMatchObject({ text: written, isWhole: true });
  expect(suggested).toMatch(/^API-TOKEN-REDACTED-.*\.txt$/);
});

test('turns, detail, thinking, subagents and compacted history are chosen', async () => {
  const { transcript, copy, scratch } = setUp();
  transcript.turn('w-old', 'w-before').compact('w-summary');
  transcript.line({ type: 'attachment', attachment: { type: 'prompt_snapshot', systemPrompt: ['w-system'] } });
  transcript.prompt('w-new');
  transcript.think('w-thought');
  transcript.tool('Agent', { description: 'w-call', prompt: 'look' }, 'w-output', { agentId: 'a1' });
  newTranscript(scratch, { id: transcript.id, agentId: 'a1' }).turn('look', 'w-nested').save();
  transcript.name('title');
  const words = async (options) =>
    [...new Set((await copy({ format: 'text', ...options })).match(/(?<=w-)\w+/g))].join(' ');
  expect(await words({ tools: 'none' })).toBe('old before summary new');
  expect(await words({ tools: 'summaries', compacted: false })).toBe('summary new call');
  expect(await words({ turns: '2-', thinking: true, subagents: true })).toBe('new thought call nested output');
  expect(await words({ turns: '1' })).toBe('old before summary');
  await expect(words({ turns: 'some' })).rejects.toThrow('1-3, 7');
});

test('markup and control sequences stay text in every format', async () => {
  const { transcript, copy } = setUp();
  const hostile =
    '</details></pre><script>alert(1)</script>\n\n![x](https://example.com/pixel) [y](javascript:alert(1))\n\n\u001b]0;title\u0007\u001b[2J````\n<img src=x>';
  transcript.turn(hostile, hostile).think(hostile);
  transcript.bash(hostile, hostile);
  transcript.reply('```\nnever closed');
  transcript.turn('The last prompt');
  const outputs = {};
  for (const format of READABLE) outputs[format] = await copy({ format, thinking: true });
  for (const output of Object.values(outputs)) expect(output).not.toContain('\u001b');
  for (const page of [outputs.html, renderUnsafely(outputs.markdown)]) {
    expect(page).not.toMatch(/<script|<img|href="javascript/);
    expect(page.split('<details').length).toBe(page.split('</details>').length);
  }
  expect(renderUnsafely(outputs.markdown)).toContain('<p>The last prompt</p>');
  expect(JSON.parse(outputs.json).blocks[0]).toMatchObject({ kind: 'prompt', text: hostile });
});

test('no mix of fences, tags and links gets out of a Markdown export', async () => {
  const piece = fc.constantFrom(
    '```',
    '````',
    '~~~',
    '`',
    '\n',
    '\n',
    '\n\n',
    '<b>',
    '<div>',
    '<!--',
    '-->',
    '<pre>',
    '![a](https://e.com/a)',
    '[a]: javascript:x',
    '[a]',
    '> ',
    '- ',
    '    ',
    '|a|\n|-|',
    '\\',
    'word',
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 16 }), (pieces) => {
      for (const contain of [containMarkdown, escapeMarkdown]) {
        const html = renderUnsafely(`${contain(pieces.join(''))}\n\n### After`);
        expect(html).not.toMatch(/<b>|<div>|<!--|<img|href="javascript/);
        expect(html).toMatch(/<h3>After<\/h3>$/);
      }
    }),
    { numRuns: 2000 },
  );
});

test('many sessions go into a new folder with an index, and a cancelled export leaves nothing', async () => {
  let cancel = false;
  const { scratch, call, session } = setUp({
    async chooseFolder() {
      if (cancel) await call('export.cancel', {});
      return scratch.project;
    },
  });
  const large = newTranscript(scratch).turn('../First');
  for (let turn = 0; turn < 3000; turn++) large.bash('ls', 'file\n'.repeat(200));
  const ids = [large.save().id, newTranscript(scratch).turn('Second').save().id];
  const request = {
    sessions: (await Promise.all(ids.map(session))).map(({ key }) => key),
    options: { format: 'markdown' },
    to: 'disk',
  };
  const folders = [await call('export.run', request), await call('export.run', request)];
  expect(readdirSync(folders[0])).toEqual(['1-First.md', '2-Second.md', 'index.md']);
  expect(readFileSync(join(folders[0], 'index.md'), 'utf8')).toContain('[Second](2-Second.md)');
  cancel = true;
  expect(await call('export.run', request)).toBeNull();
  expect(readdirSync(scratch.project)).toEqual(['reprise-export', 'reprise-export-2']);
});

test('a backup can be imported whatever the store’s files are called', async () => {
  const { scratch, call, session } = setUp({ chooseSavePath: async (name) => join(scratch.home, name) });
  const transcript = newTranscript(scratch, { id: 'notes copy', folder: 'a:b' }).turn('kept').save();
  writeFile(join(transcript.sidecars, '.DS_Store'), 'finder');
  const sessions = [(await session(transcript.id)).key];
  const bundle = await call('export.run', { sessions, options: { format: 'bundle' }, to: 'disk' });
  const there = openReprise();
  await importFile(there.services, bundle);
  expect(await there.texts('notes0copy')).toEqual(['kept', 'Done.']);
});

test('`reprise export` redacts unless told not to, and writes over no file unasked', async () => {
  const scratch = useScratch();
  const { id } = newTranscript(scratch).turn('DB_PASSWORD=hunter2').save();
  for (const format of [...READABLE, 'jsonl'])
    expect(await reprise(scratch, ['export', id, '--format', format])).toMatchObject({
      code: 0,
      stdout: expect.not.stringContaining('hunter2'),
    });
  const out = writeFile(join(scratch.home, 'taken.md'), 'mine');
  expect(await reprise(scratch, ['export', id, '--format', 'markdown', '--out', out])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already exists'),
  });
  expect(readFileSync(out, 'utf8')).toBe('mine');
  await reprise(scratch, ['export', id, '--format', 'markdown', '--out', out, '--force', '--no-redact']);
  expect(readFileSync(out, 'utf8')).toContain('hunter2');
  expect((await reprise(scratch, ['export', id, '--format', 'docx'])).code).toBe(2);
  await reprise(scratch, ['export', '--all', '--format', 'text', '--out', scratch.project]);
  expect(readdirSync(join(scratch.project, 'reprise-export'))).toEqual(['1-DB-PASSWORD-REDACTED.txt', 'index.html']);
});
