import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { errorCode, RepriseError } from '../../../contract/errors.ts';
import type { Session } from '../../../contract/views/session.ts';
import { absolutePath, pathInProject, placeOf, projectFolderName } from '../../claude/store-layout.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { type ArchivedFile, filesOfSession, revisionsOf } from '../../library/files.ts';
import { writeAtomically } from '../../system/write-file.ts';
import type { Services } from '../services.ts';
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
  const folder = `projects/${foreign && directory ? projectFolderName(directory) : placeOf(primary.file.path)?.folder}`;
  const id = existsSync(absolutePath(root, `${folder}/${original.id}.jsonl`)) ? randomUUID() : original.id;
  const targets = new Map<string, ArchivedFile>();
  for (const file of filesOfSession(library, key).filter(({ role }) => role !== 'transcript')) {
    targets.set(`${folder}/${pathInProject(file.path).replace(original.id, id)}`, file);
  }
  for (const slug of primary.facts.slugs) {
    for (const file of revisionsOf(library, original.store, `plans/${slug}.md`)) targets.set(file.path, file);
  }
  // Last, so that a restore which is cut short can simply be run again.
  targets.set(`${folder}/${id}.jsonl`, primary.file);

  const paths = [...targets].map(([path, file]) => ({ path: absolutePath(root, path), file }));
  for (const { path, file } of paths)
    if (!existsSync(path)) await writeAtomically(path, readFileBytes(library, file)).catch(unlessTaken);
  await importer.importPaths(paths.map(({ path }) => path));

  const restored = sessions.find(original.store, id);
  if (!restored?.inStore)
    throw new RepriseError('failed', `The session was written to ${root}, but its folder is excluded from import.`);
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

/** Another restore of the same session can get there first. */
function unlessTaken(error: unknown): void {
  if (errorCode(error) !== 'EEXIST') throw error;
}
