import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const CHECK_MARKER = 'check-requested';

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function isDamage(error: unknown): boolean {
  return /^(SQLITE_(CORRUPT|NOTADB)|archive-damaged)/.test(errorCode(error));
}

/** Has the library checked, and repaired if need be, by the next process that opens it alone. */
export function requestCheck(folder: string): void {
  writeFileSync(join(folder, CHECK_MARKER), '', { mode: 0o600 });
}
