import { basename, dirname } from 'node:path';
import { sessionDirectory } from '../../claude/store-layout.ts';
import type { SessionPlace } from '../import/exclusions.ts';
import type { Services } from '../services.ts';
import { readRevisions } from './revisions.ts';

/** The project folder that a transcript is in, and the directory that it names, whatever the user has relinked. */
export function recordedPlace({ library, sessions }: Services, key: number): SessionPlace {
  const folder = basename(dirname(sessions.transcriptPath(key)));
  const facts = readRevisions(library, key)?.primary.facts;
  return { folder, directory: facts ? sessionDirectory(facts, folder) : sessions.get(key).cwd };
}
