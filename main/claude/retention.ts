import { join } from 'node:path';
import { asNumber } from '../transcript/json.ts';
import { readJsonFile } from './json-file.ts';

const DAY_MS = 86_400_000;
const DEFAULT_DAYS = 30;

/** How long after its last change the CLI deletes a file of this store. */
export function retentionMs(root: string): number {
  return (asNumber(readJsonFile(join(root, 'settings.json')).cleanupPeriodDays) ?? DEFAULT_DAYS) * DAY_MS;
}

/** Files last changed before this time are days from being swept, or overdue. */
export function nearExpiryBefore(root: string): number {
  return Date.now() - retentionMs(root) + 3 * DAY_MS;
}
