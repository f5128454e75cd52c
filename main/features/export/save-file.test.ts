import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { useScratch } from '../../../e2e/harness/library.ts';
import { fileSaver } from './save-file.ts';

test('of two exports that found a path free, the later does not replace the earlier', async () => {
  const folder = join(useScratch().home, 'out');
  const path = join(folder, 'export.txt');
  const [saveFirst, saveSecond] = [fileSaver(path, false), fileSaver(path, false)];
  await saveFirst(Readable.from(['first']));
  await expect(saveSecond(Readable.from(['second']))).rejects.toMatchObject({ code: 'exists' });
  expect([readFileSync(path, 'utf8'), readdirSync(folder)]).toEqual(['first', ['export.txt']]);
});
