import { existsSync, lstatSync } from 'node:fs';
import { link, mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { withTemporary } from './temporary.ts';

type Content = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Whether anything has this name, even a link to nothing. */
export const isTaken = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

export const isBrokenLink = (path: string): boolean => !existsSync(path) && isTaken(path);

/** The file appears whole or not at all. Fails with `EEXIST` if something is already there, unless `replace` is set. */
export async function writeAtomically(
  path: string,
  content: Content,
  { replace = false, mode = 0o600 } = {},
): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await withTemporary(join(dirname(path), `.${crypto.randomUUID()}.partial`), async (partial) => {
    await writeFile(partial, content, { mode, flush: true });
    await (replace ? rename : link)(partial, path);
  });
}
