import { expect, onTestFinished, test, vi } from 'vitest';
import { startPoll } from './poll.ts';

test('a poll slows down at rest, is brisk again once stirred, and stays stopped', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const look = vi.fn();
  const looksIn = (seconds) => {
    look.mockClear();
    vi.advanceTimersByTime(1000 * seconds);
    return look.mock.calls.length;
  };
  const poll = startPoll(look);
  expect([looksIn(15), looksIn(40)]).toEqual([15, 10]);
  poll.stir();
  expect([looksIn(15), looksIn(40)]).toEqual([15, 10]);
  poll.stop();
  poll.stir();
  expect(looksIn(60)).toBe(0);
});
