import type { TimedCall } from './probe.ts';

/** Reads a row of `session` again and again until `work` ends. Gives the longest that one read took. */
export async function longestReadDuring(call: TimedCall, session: number, work: Promise<unknown>): Promise<number> {
  const state = { isDone: false, longest: 0 };
  const ending = work.finally(() => (state.isDone = true));
  while (!state.isDone) state.longest = Math.max(state.longest, (await call('reader.rows', { session, count: 1 })).ms);
  await ending;
  return state.longest;
}
