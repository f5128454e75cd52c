import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

/** `at` gives a path in the home folder, where `linked` is a worktree of the excluded repository `shop`. */
async function excludedSession() {
  const reprise = openReprise();
  const at = (name) => join(reprise.scratch.home, name);
  mkdirSync(at('shop/.git'));
  mkdirSync(at('shop/api'));
  writeFile(at('linked/.git'), `gitdir: ${at('shop/.git/worktrees/linked')}`);
  const transcript = newTranscript(reprise.scratch).turn('old').save();
  const { key } = await reprise.session(transcript.id);
  await reprise.call('organise.exclude', { sessions: [key] });
  return { ...reprise, at, transcript, key };
}

test('an excluded project is not imported until it is included again', async () => {
  const { scratch, call, session } = openReprise();
  await call('organise.exclude', { sessions: [(await session(newTranscript(scratch).turn('old').save().id)).key] });
  const { id } = newTranscript(scratch).turn('new').save();
  await expect(session(id)).rejects.toThrow('No session');
  const { excluded } = await call('settings.read', {});
  expect(await call('settings.storedBytes', {})).toEqual([[1, expect.any(Number)]]);
  await call('settings.include', excluded[0]);
  expect(await session(id)).toMatchObject({ title: 'new' });
});

test('the plans of an excluded project stay out, and those of other projects come in', async () => {
  const { scratch, call, session, keptPaths } = openReprise();
  await call('organise.exclude', { sessions: [(await session(newTranscript(scratch).turn('old').save().id)).key] });
  for (const [slug, cwd] of [
    ['private', scratch.project],
    ['wanted', '/elsewhere'],
  ]) {
    const transcript = newTranscript(scratch, { cwd });
    transcript.prompt('plan it', { slug });
    transcript.save();
    writeFile(join(scratch.store, 'plans', `${slug}.md`), 'The plan');
  }
  expect((await keptPaths()).filter((path) => path.startsWith('plans/'))).toEqual(['plans/wanted.md']);
});

test.for([
  ['repository', 'shop', ['shop-v2', 'shop_api']],
  ['worktree', 'linked', ['shop', 'shop-v2', 'shop/api', 'shop_api', 'unseen']],
  ['worktree', 'shop', ['linked', 'linked/api', 'shop-v2', 'shop/api', 'shop_api', 'unseen']],
])('excluding the %s %s keeps out its new sessions, and no others', async ([project, chosen, wanted]) => {
  const { scratch, call, session, search } = openReprise();
  const at = (name) => join(scratch.home, name);
  mkdirSync(at('shop/.git'));
  for (const name of ['linked', 'unseen'])
    writeFile(at(`${name}/.git`), `gitdir: ${at(`shop/.git/worktrees/${name}`)}`);
  const { key } = await session(
    newTranscript(scratch, { cwd: at(chosen) })
      .turn('old')
      .save().id,
  );
  await call('organise.exclude', { sessions: [key], project });
  for (const name of ['shop', 'shop/api', 'shop_api', 'shop-v2', 'linked', 'linked/api', 'unseen'])
    newTranscript(scratch, { cwd: at(name) })
      .turn(`${name} is new. ${'Long. '.repeat(2000)}`)
      .save();
  expect((await search('is new')).map(({ snippet }) => snippet.split(' ')[0]).toSorted()).toEqual(wanted);
});

test('a project that a session has moved out of is not excluded with it', async () => {
  const { scratch, call, session } = openReprise();
  const transcript = newTranscript(scratch, { cwd: '/work' }).turn('one').save();
  await session(transcript.id);
  transcript.meta({ type: 'relocated', relocatedCwd: '/private' });
  writeFile(join(scratch.store, 'projects/-private', `${transcript.id}.jsonl`), transcript.text());
  await session(transcript.id);
  rmSync(transcript.path);
  await call('organise.exclude', { sessions: [(await session(transcript.id)).key] });
  expect((await call('settings.read', {})).excluded).toEqual([{ store: 1, folder: '/private' }]);
});

test('a relinked session goes by its new directory, and the folder that it shares stays in', async () => {
  const { scratch, call, session, services, search } = openReprise();
  const transcript = newTranscript(scratch, { cwd: '/first' }).turn('old').save();
  const sessions = [(await session(transcript.id)).key];
  services.sessions.annotate(sessions, () => ({ directory: scratch.project }));
  await call('organise.exclude', { sessions });
  transcript.turn('zanzibar').save();
  const { id } = newTranscript(scratch, { cwd: '/first' }).turn('zanzibar').save();
  expect(await search('zanzibar')).toMatchObject([{ id }]);
});

test('a session of an excluded project can be restored, and a branch is refused before it is written', async () => {
  const { call, transcript, key } = await excludedSession();
  rmSync(transcript.path);
  expect(await call('sessions.restore', { session: key })).toMatchObject({ session: { key, inStore: true } });
  await expect(call('forks.branch', { session: key })).rejects.toThrow('excluded from import');
  expect(readdirSync(dirname(transcript.path))).toEqual([`${transcript.id}.jsonl`]);
});

test('it is in the store again when that comes back, but not when another file takes its place', async () => {
  const { scratch, session, transcript } = await excludedSession();
  renameSync(scratch.store, `${scratch.store}.away`);
  expect(await session(transcript.id)).toMatchObject({ inStore: false });
  renameSync(`${scratch.store}.away`, scratch.store);
  expect(await session(transcript.id)).toMatchObject({ inStore: true, purged: false });
  rmSync(transcript.path);
  await session(transcript.id);
  writeFile(transcript.path, transcript.text().replace('old', 'other'));
  expect(await session(transcript.id)).toMatchObject({ inStore: false });
});

test('deleting its files reaches those that came after the exclusion', async () => {
  const { scratch, call, transcript, key } = await excludedSession();
  const agent = newTranscript(scratch, { id: transcript.id, agentId: 'a1' }).turn('later').save();
  await call('organise.forget', { sessions: [key], deleteFromStore: true });
  expect(existsSync(agent.path)).toBe(false);
});

test('sessions stay out after their worktree or repository is deleted', async () => {
  const { scratch, at, search } = await excludedSession();
  for (const name of ['linked', 'shop/api'])
    newTranscript(scratch, { cwd: at(name) })
      .turn('zanzibar')
      .save();
  expect(await search('zanzibar')).toEqual([]);
  for (const name of ['linked', 'shop']) rmSync(at(name), { recursive: true });
  expect(await search('zanzibar')).toEqual([]);
});

test('a subagent with no transcript beside it goes by its own directory, and a file that names none by its folder', async () => {
  const { scratch, at, keptPaths } = await excludedSession();
  const before = await keptPaths();
  for (const name of ['shop', 'linked', 'shop-v2']) {
    const agent = newTranscript(scratch, { cwd: at(name), agentId: 'a1' })
      .turn('look')
      .save();
    const folder = dirname(agent.sidecars);
    writeFile(join(folder, 'agent-flat.jsonl'), agent.text());
    if (name !== 'linked') utimesSync(writeFile(join(folder, 'titles.jsonl'), '{"type":"summary"}\n'), 1e9, 1e9);
  }
  const added = (await keptPaths()).filter((path) => !before.includes(path));
  expect(added.map((path) => path.replace(/^.*home-(.*?)\/(.*\/)?/, '$1 ')).toSorted()).toEqual([
    'shop-v2 agent-a1.jsonl',
    'shop-v2 agent-flat.jsonl',
    'shop-v2 titles.jsonl',
  ]);
});

test('a prompt that comes before its transcript names a directory is not taken in', async () => {
  const { scratch, at, keptPaths } = await excludedSession();
  const starting = newTranscript(scratch, { cwd: at('shop/api') });
  starting.meta({ type: 'queue-operation', operation: 'enqueue', content: 'private' });
  starting.save();
  expect(await keptPaths()).toHaveLength(1);
});
