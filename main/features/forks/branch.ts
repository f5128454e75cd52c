import { dirname, join } from 'node:path';
import { RepriseError } from '../../../contract/errors.ts';
import type { Session } from '../../../contract/views/session.ts';
import { withSdk } from '../../claude/sdk-functions.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { writeAtomically } from '../../system/write-file.ts';
import { asString } from '../../transcript/json.ts';
import { refuseIfExcluded } from '../import/exclusions.ts';
import type { Services } from '../services.ts';
import { recordedPlace } from '../sessions/recorded-place.ts';
import { restoreSession } from '../sessions/restore.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { type CutRequest, findCut } from './cut.ts';

const DEFAULT_NAME_LENGTH = 100;
/** The SDK holds all of a session in memory to fork it. */
const MAX_MEGABYTES = 500;

/** Copies a conversation up to a message into a new session. The parent's file is not written to. */
export async function branchSession(
  services: Services,
  key: number,
  request: CutRequest & { name?: string },
): Promise<Session> {
  const { library, sessions, importer, conversations } = services;
  const { session: parent, path: parentPath } = await restoreSession(services, key);
  refuseIfExcluded(library, parent.store, recordedPlace(services, parent.key));
  const conversation = await conversations.load(parent.key);
  const cut = findCut(conversation, request);
  const uuid = asString(conversation.record(cut).uuid) ?? '';

  // An earlier revision is needed only if the file on disk has lost part of the conversation.
  const needed = new Set(conversation.contextAt(cut).map((entry) => entry.file));
  const revisions = (readRevisions(library, parent.key)?.all ?? []).filter(({ file }) => needed.has(file.id));
  if (revisions.reduce((sum, { file }) => sum + file.size, 0) > MAX_MEGABYTES * 1e6)
    throw new RepriseError(
      'bad-input',
      `A session of over ${MAX_MEGABYTES} MB cannot be branched. Start fresh with a handoff instead.`,
    );
  const name = request.name ?? defaultName(services, parent, revisions[0]?.facts.firstPrompt);
  const { id, path } = await withSdk(sessions.storePath(key), async (sdk) => {
    for (const { file } of revisions)
      for (const bytes of readFileBytes(library, file)) await sdk.addParentLines(file.id, bytes);
    const forkId = await sdk.fork(parent.id, uuid, name);
    const forkPath = join(dirname(parentPath), `${forkId}.jsonl`);
    await writeAtomically(forkPath, untilEmpty(sdk.takeForkLines));
    return { id: forkId, path: forkPath };
  });
  await importer.importPaths([path]);
  const branch = sessions.find(parent.store, id);
  if (branch === undefined)
    throw new RepriseError('failed', `The branch was written to ${path}, but could not be read back.`);
  const { launch, foreign } = readAnnotations(library, parent.key);
  const directory = branch.cwd === parent.cwd ? undefined : (parent.cwd ?? undefined);
  sessions.annotate([branch.key], () => ({ createdAt: Date.now(), parentId: parent.id, directory, launch, foreign }));
  return sessions.get(branch.key);
}

async function* untilEmpty(take: () => Promise<string>): AsyncGenerator<string> {
  for (let text; (text = await take()) !== '';) yield text;
}

/** As in the CLI: the first prompt, then "(Branch)", numbered from the second on. */
function defaultName({ sessions }: Services, parent: Session, firstPrompt: string | null | undefined): string {
  const base = (firstPrompt || 'Branched conversation').slice(0, DEFAULT_NAME_LENGTH).toWellFormed().trim();
  const taken = new Set(
    sessions
      .list()
      .filter(({ cwd }) => cwd === parent.cwd)
      .map(({ name }) => name),
  );
  let name = `${base} (Branch)`;
  for (let number = 2; taken.has(name); number++) name = `${base} (Branch ${number})`;
  return name;
}
