import { RepriseError } from '../../../contract/errors.ts';
import type { Blocker, LaunchOptions } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import { placeOf, projectFolderName } from '../../claude/store-layout.ts';
import { type ForkWorktree, readAnnotations } from '../../library/annotations.ts';
import { transcriptFiles } from '../../library/files.ts';
import { worktreeAround } from '../forks/worktrees.ts';
import type { Services } from '../services.ts';
import { restoreSession } from '../sessions/restore.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { findBlocker } from './blockers.ts';
import { findClaude } from './find-claude.ts';

/** Everything needed to start the CLI on a session, in the window or in a terminal. */
export interface Launch {
  session: Session;
  claude: string;
  directory: string;
  store: string;
  /** What follows `--resume`; null for a session that has no transcript yet. */
  resume: string | null;
  /** Keeps the session in a project folder that the user named. */
  variables: Record<string, string>;
  options: LaunchOptions;
  worktree: ForkWorktree | undefined;
  /** The agent that the session ran as, which the CLI restores if it still exists. */
  agent: string | null;
}

export async function refuseIfBlocked(services: Services, key: number, except: Blocker['code'][] = []): Promise<void> {
  const blocker = await findBlocker(services, key, except);
  if (blocker) throw new RepriseError(blocker.code, blocker.message);
}

/** Refuses a blocked session, archives what the CLI might sweep, and restores the session if it was swept. */
export async function prepareLaunch(services: Services, key: number, except: Blocker['code'][] = []): Promise<Launch> {
  const { library, sessions, importer } = services;
  await refuseIfBlocked(services, key, except);
  const store = sessions.storePath(key);
  await importer.secureExpiring(store);
  const session = sessions.get(key).started ? (await restoreSession(services, key)).session : sessions.get(key);
  if (session.key !== key)
    throw new RepriseError(
      'restored-as-branch',
      `Another file had taken this session’s place in the store, so it was restored as a branch, ${session.id}. Continue that one.`,
    );
  const primary = readRevisions(library, key)?.primary;
  const folder = primary && placeOf(primary.file.path)?.folder;
  const directory = session.cwd ?? '';
  const isNamedFolder =
    folder &&
    /^[\w-]{1,64}$/.test(folder) &&
    !folder.startsWith('-') &&
    !primary.facts.directories.some((each) => projectFolderName(each) === folder);
  const isAmbiguous =
    transcriptFiles(library, key).filter(({ goneAt }) => goneAt === null).length > 1 &&
    folder !== projectFolderName(directory);
  return {
    session,
    claude: (await findClaude(services)) ?? 'claude',
    directory,
    store,
    resume: !session.started ? null : isAmbiguous ? sessions.transcriptPath(key) : session.id,
    variables: isNamedFolder ? { CLAUDE_CODE_PROJECT_DIR_NAME: folder } : {},
    worktree: worktreeAround(services, directory),
    agent: primary?.facts.agent ?? null,
    options: readAnnotations(library, key).launch ?? {},
  };
}
