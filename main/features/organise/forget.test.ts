import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { holdSession } from '../../../e2e/harness/claude.ts';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { revisionsOf } from '../../library/files.ts';
import { importFile } from '../import/import-file.ts';

function withSidecars(scratch) {
  const parent = newTranscript(scratch).turn('start');
  parent.tool('Agent', { prompt: 'look' }, 'found', { agentId: 'a1b2c3' });
  newTranscript(scratch, { id: parent.id, agentId: 'a1b2c3' }).turn('look', 'inherited').save();
  parent.tool('Bash', { command: 'flood' }, `<persisted-output>\n${parent.sidecars}/tool-results/flood.txt`);
  writeFile(join(parent.sidecars, 'tool-results', 'flood.txt'), 'the whole flood');
  writeFile(join(parent.sidecars, 'tool-results', 'later.txt'), 'parent only');
  return parent.save();
}

function withPlan(scratch) {
  const transcript = newTranscript(scratch);
  transcript.prompt('plan it', { slug: 'the-plan' });
  writeFile(join(scratch.store, 'plans', 'the-plan.md'), 'The plan');
  return transcript.save();
}

test('forgetting leaves no trace in any file of the library, and is for good', async () => {
  const { scratch, services, call, session, search } = openReprise();
  const secret = newTranscript(scratch);
  secret.prompt('my zanzibar secret', { slug: 'the-plan' });
  writeFile(join(scratch.store, 'plans', 'the-plan.md'), 'zanzibar plan');
  const other = newTranscript(scratch).turn('unrelated').save();
  const { key } = await session(secret.save().id);
  await call('continue.saveDraft', { session: key, draft: { text: 'zanzibar draft', images: [] } });
  const { folder, archive } = services.library;
  const blocks = archive
    .all('select data from block join file on file.id = block.file where path not like ?', `%${other.id}%`)
    .map(({ data }) => data);
  writeFile(join(folder, 'archive.db.format-1.backup'), 'zanzibar');
  const traces = () =>
    readdirSync(folder).filter((name) =>
      ['zanzibar', ...blocks].some((trace) => readFileSync(join(folder, name)).includes(trace)),
    );
  expect(traces()).not.toEqual([]);

  await call('organise.forget', { sessions: [key] });
  expect(traces()).toEqual([]);
  secret.turn('more zanzibar').save();
  expect(await search('zanzibar')).toEqual([]);
  expect(await call('sessions.list', {})).toMatchObject([{ id: other.id }]);
  expect(traces()).toEqual([]);
  expect(existsSync(secret.path)).toBe(true);
});

test('forgetting names the forks, which keep the subagents and spilled output that they use', async () => {
  const { scratch, call, session, search } = openReprise();
  const parent = withSidecars(scratch);
  const sessions = [(await session(parent.id)).key];
  const fork = await call('forks.branch', { session: sessions[0], name: 'heir' });
  expect(await call('organise.previewForget', { sessions })).toEqual({ lastCopies: 0, partCopies: 0, forks: ['heir'] });

  await call('organise.forget', { sessions, deleteFromStore: true });
  expect(existsSync(parent.path)).toBe(false);
  expect(await search('inherited')).toMatchObject([{ id: fork.id }]);
  expect(await search('parent only')).toEqual([]);
  const [agent, bash] = (await call('reader.rows', { session: fork.key, count: 2 })).rows;
  expect((await call('reader.rows', { session: fork.key, within: [agent.key], count: 1 })).rows).toMatchObject([
    { text: 'inherited' },
  ]);
  expect(await call('reader.tool', { session: fork.key, key: bash.key })).toMatchObject({ output: 'the whole flood' });
});

test.for([
  ['its transcript was cut', ({ path, lines }) => truncateSync(path, lines[0].length), 1],
  ['its spilled output was swept', ({ sidecars }) => rmSync(join(sidecars, 'tool-results'), { recursive: true }), 1],
  ['only a shorter copy is left', (transcript, leaveOnly) => leaveOnly(transcript.lines[0]), 1],
  ['another copy is left', (transcript, leaveOnly) => leaveOnly(transcript.text().replace('start', 'other')), 1],
  ['a whole copy is left', (transcript, leaveOnly) => leaveOnly(transcript.text()), 0],
])('the preview knows what only the library holds, when %s', async ([, change, partCopies]) => {
  const { scratch, call, session } = openReprise();
  const transcript = withSidecars(scratch);
  await session(transcript.id);
  const elsewhere = join(scratch.store, 'projects', 'copy', `${transcript.id}.jsonl`);
  async function leaveOnly(text) {
    writeFile(elsewhere, text);
    await session(transcript.id);
    rmSync(transcript.path);
  }
  await change(transcript, leaveOnly);
  const sessions = [(await session(transcript.id)).key];
  expect(await call('organise.previewForget', { sessions })).toMatchObject({ lastCopies: 0, partCopies });
});

test('no plan of a forgotten session stays or comes later, nor a copy that a sync tool makes', async () => {
  const { scratch, call, session, keptPaths } = openReprise();
  const transcript = withPlan(scratch);
  writeFile(join(scratch.store, 'plans', 'the-plan-agent-a1b2c3.md'), 'A subagent’s plan');
  writeFile(join(scratch.store, 'plans', '.syncthing.the-plan.md.tmp'), 'The pl');
  const sessions = [(await session(transcript.id)).key];
  expect(await keptPaths()).toHaveLength(3);
  await call('organise.forget', { sessions });
  transcript.prompt('plan again', { slug: 'late-plan' });
  writeFile(join(scratch.store, 'plans', 'late-plan.md'), 'Another plan');
  cpSync(transcript.save().path, `${transcript.sidecars}.sync-conflict-20270108-120000-ABCDEFG.jsonl`);
  expect(await keptPaths()).toEqual([]);
});

test.for(['a later fork', 'the session, imported by hand,'])('%s gets the plan that was forgotten', async (who) => {
  const { scratch, call, session, services, keptPaths } = openReprise();
  const transcript = withPlan(scratch);
  await call('organise.forget', { sessions: [(await session(transcript.id)).key] });
  const fork = newTranscript(scratch);
  fork.copyFrom(transcript);
  if (who === 'a later fork') fork.turn('go on').save();
  else await importFile(services, transcript.path);
  expect(await keptPaths()).toContain('plans/the-plan.md');
});

test('a parent that is imported again reads the output that it left to a fork', async () => {
  const { scratch, call, session, services } = openReprise();
  const parent = withSidecars(scratch);
  const sessions = [(await session(parent.id)).key];
  await call('forks.branch', { session: sessions[0], name: 'heir' });
  await call('organise.forget', { sessions });
  await importFile(services, parent.path);
  const { key } = await session(parent.id);
  const [, bash] = (await call('reader.rows', { session: key, count: 2 })).rows;
  expect(await call('reader.tool', { session: key, key: bash.key })).toMatchObject({ output: 'the whole flood' });
});

test('a project goes with its paths and its files that no session owns, but for a CLI that has just started and another project’s', async () => {
  const { scratch, call, session, services, keptPaths } = openReprise();
  const cwd = join(scratch.project, 'zanzibar');
  for (const folder of [cwd, join(scratch.project, '.git')]) mkdirSync(folder);
  const transcript = newTranscript(scratch, { cwd, folder: 'one' }).turn('hello').save();
  const title = { type: 'summary', summary: 'The zanzibar deal', leafUuid: transcript.state.leaf };
  writeFile(join(dirname(transcript.path), `${crypto.randomUUID()}.jsonl`), `${JSON.stringify(title)}\n`);
  newTranscript(scratch, { cwd, folder: 'one', agentId: 'a1' }).turn('orphan').save();
  const foreign = newTranscript(scratch, { cwd: '/other', folder: 'one', agentId: 'a2' }).turn('theirs').save();
  const notes = ['one', 'two'].map((name) =>
    writeFile(join(scratch.store, 'projects', name, 'notes', 'a.txt'), 'mine'),
  );
  const starting = newTranscript(scratch, { folder: 'one' });
  starting.meta({ type: 'permission-mode', permissionMode: 'default' });
  onTestFinished(holdSession(scratch, starting.save().id));
  const { key } = await session(transcript.id);
  await call('projects.places', {});
  await call('organise.forget', { sessions: [key], project: 'repository' });
  expect(new Set((await keptPaths()).map((path) => join(scratch.store, path)))).toEqual(
    new Set([starting.path, foreign.path, ...notes]),
  );
  const { folder } = services.library;
  expect(readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('zanzibar'))).toEqual([]);
});

test('a listed copy that is named after a forgotten session goes on growing', async () => {
  const { scratch, call, session, search } = openReprise();
  const original = newTranscript(scratch).turn('one').save();
  const copy = newTranscript(scratch, { id: `${original.id}-copy` })
    .turn('one')
    .save();
  await call('organise.forget', { sessions: [(await session(original.id)).key] });
  copy.turn('zanzibar').save();
  expect(await search('zanzibar')).toHaveLength(1);
});

test('after forgetting, a plan that is about to be swept is still secured with its session', async () => {
  const { scratch, call, session, services } = openReprise();
  await call('organise.forget', { sessions: [(await session(newTranscript(scratch).turn('one').save().id)).key] });
  for (const path of [withPlan(scratch).path, join(scratch.store, 'plans', 'the-plan.md')]) utimesSync(path, 1e9, 1e9);
  await services.importer.secureExpiring(scratch.store);
  expect(revisionsOf(services.library, 1, 'plans/the-plan.md')).toHaveLength(1);
});
