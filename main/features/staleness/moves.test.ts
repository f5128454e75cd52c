import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { commitAll, git } from '../../../e2e/harness/programs.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';

test('a commit counts from when it was pulled, though it is dated before the session', async () => {
  const { scratch, call, session } = openReprise();
  const file = scratch.write('a.txt', 'one\ntwo\n');
  const longAgo = { ...scratch, env: { ...scratch.env, GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z' } };
  await commitAll(longAgo, 'start');
  await git(longAgo, ['checkout', '-qb', 'upstream']);
  await git(longAgo, ['mv', 'a.txt', 'b.txt']);
  await commitAll(longAgo, 'rename');
  await git(longAgo, ['checkout', '-q', 'main']);
  const transcript = newTranscript(scratch).turn('hi');
  transcript.read(file, 'one\ntwo\n');
  const { key } = await session(transcript.save().id);
  expect((await call('staleness.drift', { session: key })).commits).toEqual([]);

  await git(scratch, ['merge', 'upstream']);
  expect((await call('staleness.check', { session: key })).files).toMatchObject([{ state: 'moved' }]);
  expect((await call('staleness.drift', { session: key })).commits).toMatchObject([{ subject: 'rename' }]);
});
