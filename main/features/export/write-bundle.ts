import { createHash } from 'node:crypto';
import { PassThrough, Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { baseName } from '../../../contract/paths.ts';
import { placeOf } from '../../claude/store-layout.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { readFileBytes } from '../../library/blocks.ts';
import type { ArchivedFile } from '../../library/files.ts';
import type { Job } from '../../system/job.ts';
import type { Services } from '../services.ts';
import { readRevisions } from '../sessions/revisions.ts';
import {
  BUNDLE_VERSION,
  type BundleManifest,
  MANIFEST,
  portableId,
  portablePath,
  travellingNotes,
} from './bundle-format.ts';
import { borrowedFiles, ownFiles } from './session-files.ts';

const NOTICE = `NOT REDACTED. This bundle holds Claude Code sessions exactly as they were recorded, with any secrets in them.
Import it with Reprise: File > Import, or \`reprise import FILE\`.
`;

/** Every revision of every file of these sessions, with the sidecars that they borrow from their parents. */
export async function* bundleBytes(services: Services, keys: number[], job: Job): AsyncGenerator<Buffer> {
  const { library } = services;
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  zip.on('error', (error: Error) => output.destroy(error));
  zip.addBuffer(Buffer.from(NOTICE), 'NOT-REDACTED.txt');
  const manifest: BundleManifest = { sessions: [] };
  let entries = 0;

  for (const key of keys) {
    const revisions = readRevisions(library, key);
    if (revisions === null) continue;
    const session = services.sessions.get(key);
    const id = portableId(session.id);
    const folder = `projects/${placeOf(revisions.primary.file.path)?.folder}`;
    const others = [...(await borrowedFiles(services, key, job)), ...ownFiles(services, key)].filter(
      (file) => file.id !== revisions.primary.file.id,
    );
    const files = [];
    for (const file of [...others, revisions.primary.file]) {
      const digest = createHash('sha256');
      for (const bytes of readFileBytes(library, file)) {
        digest.update(bytes);
        await job.advance();
      }
      const entry = portablePath(`files/${++entries}/${baseName(file.path)}`);
      files.push({
        entry,
        path: portablePath(file.role === 'plan' ? file.path : `${folder}/${placeInSession(file, id)}`),
        modifiedAt: file.modifiedAt,
        sha256: digest.digest('hex'),
      });
      zip.addReadStreamLazy(entry, { size: file.size, compressionLevel: 3 }, (give) =>
        give(
          null,
          Readable.from(pace(readFileBytes(library, file), job)).on('error', (error) => output.destroy(error)),
        ),
      );
    }
    manifest.sessions.push({
      id,
      directory: session.cwd,
      notes: travellingNotes.parse({
        ...readAnnotations(library, key),
        parentId: session.parentId === null ? undefined : portableId(session.parentId),
        follows: session.follows ? { ...session.follows, id: portableId(session.follows.id) } : undefined,
      }),
      files,
    });
  }
  zip.addBuffer(
    Buffer.from(
      JSON.stringify({ format: 'reprise-bundle', version: BUNDLE_VERSION, redacted: false, ...manifest }, null, 1),
    ),
    MANIFEST,
  );
  zip.end();
  yield* output;
}

/** A borrowed sidecar becomes the session's own, and CLI 2.0's subagents move into its folder. */
function placeInSession({ path, role }: ArchivedFile, id: string): string {
  const rest = path.split('/').slice(3).join('/');
  return role === 'transcript' ? `${id}.jsonl` : `${id}/${rest || `subagents/${baseName(path)}`}`;
}

async function* pace(blocks: Iterable<Buffer>, job: Job): AsyncGenerator<Buffer> {
  for (const bytes of blocks) {
    yield bytes;
    await job.advance(bytes.length);
  }
}
