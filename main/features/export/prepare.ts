import type { ExportRequest } from '../../../contract/operations/export.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { Job } from '../../system/job.ts';
import { userHome } from '../../system/locations.ts';
import { align } from '../forks/compare.ts';
import type { Services } from '../services.ts';
import { type Contents, fileDiffs } from './document.ts';
import { createRedactor, type Rewrite } from './redactor.ts';
import { type Scan, scanSession, scanText } from './scan-session.ts';

export interface Prepared extends Pick<Scan, 'secrets' | 'hasImages'>, Contents {
  rewrite: Rewrite;
}

/** Finds the secrets of all the sessions, so that one which is plain in any of them is taken out of each. */
export async function prepare(
  services: Services,
  { sessions, options, comparison }: ExportRequest,
  job: Job,
): Promise<Prepared> {
  const redacts = options.redact && options.format !== 'bundle';
  const secrets: Scan['secrets'] = new Map();
  const sizes: Scan['sizes'] = new Map();
  const look = (text: string): void => (redacts ? scanText(text, secrets) : undefined);
  const asTheyWere = new Map(sessions.map((key) => [key, services.sessions.get(key)]));
  const sessionOf = (key: number): Session => asTheyWere.get(key) ?? services.sessions.get(key);
  for (const { title, tags } of asTheyWere.values()) look([title, ...tags].join('\n'));
  let hasImages = false;
  for (const key of redacts ? sessions : []) {
    const scan = await scanSession(services, key, job);
    for (const [id, secret] of scan.secrets) secrets.set(id, secret);
    for (const [file, size] of scan.sizes) sizes.set(file, size);
    hasImages ||= scan.hasImages;
  }
  const extent = (file: number): number => (redacts ? (sizes.get(file) ?? 0) : Infinity);

  // A worktree's files can hold what no transcript does.
  const [left, right] = sessions;
  const diffs =
    comparison && left && right && options.tools !== 'none'
      ? await fileDiffs(services, await align(services, [left, right]), look)
      : [];
  const rewrite = createRedactor(secrets, options, homesOf(services, sessions));
  return { secrets, hasImages, extent, diffs, sessionOf, rewrite };
}

/** This user's home folder, and those that the sessions were recorded in. */
function homesOf({ sessions, env }: Services, keys: number[]): string[] {
  const recorded = keys.flatMap(
    (key) => /^(?:\/(?:home|Users)\/[^/]+|\w:\\Users\\[^\\]+)/.exec(sessions.get(key).cwd ?? '') ?? [],
  );
  return [...new Set([userHome(env), ...recorded])].filter((home) => home.length > 1);
}
