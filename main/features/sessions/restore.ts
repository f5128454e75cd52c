import { randomUUID } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { errorCode, RepriseError } from '../../../contract/errors.ts';
import type { Session } from '../../../contract/views/session.ts';
import { absolutePath, pathInProject, placeOf, projectFolderName } from '../../claude/store-layout.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { type ArchivedFile, filesOfSession } from '../../library/files.ts';
import { isBrokenLink, isTaken, writeAtomically } from '../../system/write-file.ts';
import { refuseIfExcluded } from '../import/exclusions.ts';
import type { Services } from '../services.ts';
import { plansOf } from './plans.ts';
import { recordedPlace } from './recorded-place.ts';
import { writePendingName } from './rename.ts';
import { readRevisions } from './revisions.ts';

/**
 * Writes a swept session back with its sidecars and plans, and never over a file. The files get the current time,
 * or the CLI would sweep them again at once.
 */
export async function restoreSession(services: Services, key: number): Promise<{ session: Session; path: string }> {
  const { library, sessions, importer } = services;
  const root = sessions.storePath(key);
  // The sweep may have come a moment ago.
  await importer.importPaths([sessions.transcriptPath(key)]);
  const original = sessions.get(key);
  const primary = readRevisions(library, key)?.primary;
  if (primary === undefined) throw new RepriseError('not-found', 'This session has no transcript yet.');
  if (original.inStore) return { session: original, path: sessions.transcriptPath(key) };

  const { foreign, directory } = readAnnotations(library, key);
  // A session from another machine goes where this one's picker will look for it.
  const recorded = recordedPlace(services, key);
  const name = foreign && directory ? projectFolderName(directory) : recorded.folder;
  const folder = `projects/${name}`;
  refuseIfBrokenLink(absolutePath(root, folder));
  const id = isTaken(absolutePath(root, `${folder}/${original.id}.jsonl`)) ? randomUUID() : original.id;
  if (`${folder}/${id}.jsonl` !== primary.file.path)
    refuseIfExcluded(library, original.store, {
      folder: name,
      directory: id === original.id ? original.cwd : recorded.directory,
    });

  const targets = new Map(plansOf(library, key).map((file) => [file.path, file]));
  const sidecars = filesOfSession(library, key).filter(({ role }) => role !== 'transcript');
  // Of the same file in several folders, the one beside the transcript is the one that went on growing.
  const isBeside = ({ path }: ArchivedFile): number => Number(placeOf(path)?.folder === recorded.folder);
  for (const file of sidecars.toSorted((a, b) => isBeside(a) - isBeside(b)))
    targets.set(`${folder}/${pathInProject(file.path).replace(original.id, id)}`, file);
  // Last, so that a restore which is cut short can simply be run again.
  targets.set(`${folder}/${id}.jsonl`, primary.file);

  const paths = [...targets].map(([path, file]) => ({ path: absolutePath(root, path), file }));
  for (const { path, file } of paths)
    if (!isTaken(path)) await writeAtomically(path, readFileBytes(library, file)).catch(unlessTaken);
  await importer.importPaths(paths.map(({ path }) => path));

  const restored = sessions.find(original.store, id);
  if (!restored?.inStore)
    throw new RepriseError('failed', `The session was written to ${root}, but could not be read back.`);
  if (id !== original.id)
    sessions.annotate([restored.key], () => ({
      ...readAnnotations(library, key),
      parentId: original.id,
      worktree: undefined,
      held: undefined,
    }));
  await writePendingName(services, restored.key);
  return { session: sessions.get(restored.key), path: sessions.transcriptPath(restored.key) };
}

function refuseIfBrokenLink(folder: string): void {
  if (isBrokenLink(folder))
    throw new RepriseError(
      'failed',
      `${folder} is a link to ${readlinkSync(folder)}, which is gone. Bring that back, or remove the link.`,
    );
}

/** Another restore of the same session can get there first. */
function unlessTaken(error: unknown): void {
  if (errorCode(error) !== 'EEXIST') throw error;
}
