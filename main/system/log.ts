import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const ROTATE_BYTES = 1_000_000;

export const logPath = (home: string): string => join(home, 'logs', 'reprise.log');

/** An error's message can quote a conversation, so only its code and where it was thrown are logged. */
export function writeLog(home: string, event: string, error?: unknown): void {
  const path = logPath(home);
  const frames = error instanceof Error ? (error.stack ?? '').replace(error.message, '').split('\n').slice(1, 7) : [];
  const code = error instanceof Error ? ` [${'code' in error ? String(error.code) : error.name}]` : '';
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > ROTATE_BYTES) renameSync(path, `${path}.1`);
    appendFileSync(
      path,
      `${[`${new Date().toISOString()} ${event}${code}`, ...frames.filter((frame) => /^ {4}at .*:\d+:\d+\)?$/.test(frame))].join('\n')}\n`,
      { mode: 0o600 },
    );
  } catch {
    // A log that cannot be written must not become a second failure.
  }
}
