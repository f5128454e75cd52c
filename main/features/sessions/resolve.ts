import type { Session } from '../../../contract/views/session.ts';

/** The sessions that a handle stands for. A stronger kind of match hides the weaker ones. */
export function resolveSessions(sessions: Session[], ref: string): Session[] {
  const handle = ref.trim();
  const lowered = handle.toLowerCase();
  const tests: ((session: Session) => boolean)[] = [
    ({ id }) => id.toLowerCase() === lowered,
    ({ name }) => name?.trim() === handle,
    ({ name, generatedTitle }) => name === null && generatedTitle?.trim() === handle,
    ({ id }) => handle !== '' && id.toLowerCase().startsWith(lowered),
    ({ name, generatedTitle }) => [name, generatedTitle].some((title) => title?.trim().toLowerCase() === lowered),
  ];
  for (const test of tests) {
    const matches = sessions.filter(test);
    if (matches.length > 0) return matches;
  }
  return [];
}
