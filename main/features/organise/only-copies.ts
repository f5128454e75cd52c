import { createHash } from 'node:crypto';
import { baseName } from '../../../contract/paths.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { type ArchivedFile, filesOfSession } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import type { Job } from '../../system/job.ts';

/** Whether the library holds bytes of a session that no file in the store has: swept output, say, or lines that were cut. */
export async function holdsMoreThanStore(library: Library, key: number, job: Job): Promise<boolean> {
  async function digest({ id }: ArchivedFile, size: number): Promise<string> {
    const hash = createHash('sha256');
    for (const bytes of readFileBytes(library, { id, size })) {
      hash.update(bytes);
      await job.advance();
    }
    return hash.digest('hex');
  }
  async function isStartOfOne(file: ArchivedFile, others: ArchivedFile[]): Promise<boolean> {
    for (const other of others.filter(({ goneAt, size }) => goneAt === null && size >= file.size))
      if ((await digest(other, file.size)) === (await digest(file, file.size))) return true;
    return false;
  }
  for (const namesakes of Map.groupBy(filesOfSession(library, key), ({ path }) => baseName(path)).values()) {
    for (const file of namesakes.filter(({ goneAt, size }) => goneAt !== null && size > 0))
      if (!(await isStartOfOne(file, namesakes))) return true;
  }
  await job.advance();
  return false;
}
