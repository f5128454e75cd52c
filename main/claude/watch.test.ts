import { expect, onTestFinished, test, vi } from 'vitest';
import { openReprise } from '../../e2e/harness/library.ts';
import { newTranscript } from '../../e2e/harness/transcripts.ts';
import { followStores } from '../features/import/follow-stores.ts';

// Really using up the handles would starve the rest of the machine.
vi.mock('node:fs', async (original) => ({
  ...(await original()),
  watch() {
    throw Object.assign(new Error('System limit for number of file watchers reached'), { code: 'ENOSPC' });
  },
}));

test('with no watch handles left, the periodic scan still takes everything in', async () => {
  const { scratch, services } = openReprise();
  const transcript = newTranscript(scratch).turn('one').save();
  const follower = followStores(services.library, () => {}, 50);
  onTestFinished(() => follower.close());
  const lastPrompt = () => services.sessions.list()[0]?.lastPrompt;
  await expect.poll(lastPrompt, { timeout: 20_000 }).toBe('one');
  transcript.turn('two').save();
  await expect.poll(lastPrompt, { timeout: 20_000 }).toBe('two');
});
