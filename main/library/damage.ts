import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../../contract/errors.ts';

export const CHECK_MARKER = 'check-requested';

export function isDamage(error: unknown): boolean {
  return /^(SQLITE_(CORRUPT|NOTADB)|archive-damaged)/.test(errorCode(error));
}

/** Has the library checked, and repaired if need be, by the next process that opens it alone. */
export function requestCheck(folder: string): void {
  writeFileSync(join(folder, CHECK_MARKER), '', { mode: 0o600 });
}
