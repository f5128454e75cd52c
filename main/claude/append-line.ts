import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { NEWLINE } from '../transcript/lines.ts';

const WRITER_PATIENCE_MS = 1000;

/** Appends to a transcript without gluing the line to a torn one. A live writer gets a moment to end its own. */
export async function appendLine(path: string, line: string, hasWriter: boolean): Promise<void> {
  const file = await open(path, constants.O_RDWR | constants.O_APPEND);
  const isTorn = async (): Promise<boolean> => {
    const { size } = await file.stat();
    return size > 0 && (await file.read(Buffer.alloc(1), 0, 1, size - 1)).buffer[0] !== NEWLINE;
  };
  try {
    if (hasWriter && (await isTorn())) await setTimeout(WRITER_PATIENCE_MS);
    await file.appendFile((await isTorn()) ? `\n${line}` : line);
  } finally {
    await file.close();
  }
}
