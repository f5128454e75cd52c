import { existsSync, realpathSync, statSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorCode, RepriseError } from '../../../contract/errors.ts';
import { withTemporary } from '../../system/temporary.ts';
import { isBrokenLink, writeAtomically } from '../../system/write-file.ts';

type Content = AsyncIterable<string | Uint8Array>;

const taken = (path: string): RepriseError =>
  new RepriseError('exists', `${path} already exists. Pass --force to replace it.`);

/** Refuses a path before any work is done for it, and otherwise returns the way to write there. */
export function fileSaver(path: string, replace: boolean): (content: Content) => Promise<void> {
  if (!existsSync(path)) {
    refuseIfUnreachable(path);
    return (content) => (replace ? writeAtomically(path, content, { replace }) : saveNew(path, content));
  }
  const stats = statSync(path);
  if (stats.isFIFO() || stats.isCharacterDevice()) return (content) => writeFile(path, content);
  if (!stats.isFile())
    throw new RepriseError(
      'bad-input',
      `${path} is ${stats.isDirectory() ? 'a folder' : 'not a regular file'}. Name a file to write.`,
    );
  if (!replace) throw taken(path);
  return (content) => writeAtomically(realpathSync(path), content, { replace });
}

function refuseIfUnreachable(path: string): void {
  let nearest = dirname(path);
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw new RepriseError('bad-input', `${nearest} is not a folder.`);
  if (isBrokenLink(path)) throw new RepriseError('bad-input', `${path} is a link to nothing.`);
}

/** The name is claimed at the last moment. A hard link would do it in one step, but a FAT or exFAT drive has none. */
function saveNew(path: string, content: Content): Promise<void> {
  return withTemporary(join(dirname(path), `.${crypto.randomUUID()}.partial`), async (partial) => {
    await writeAtomically(partial, content, { replace: true });
    await writeFile(path, '', { flag: 'wx' }).catch((error) => {
      throw errorCode(error) === 'EEXIST' ? taken(path) : error;
    });
    await rename(partial, path);
  });
}
