import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { asNumber, asString } from '../transcript/json.ts';
import { readJsonFile } from './json-file.ts';

export interface RunningSession {
  pid: number;
  sessionId: string;
  name: string | null;
  background: boolean;
  busy: boolean;
}

/** Every live CLI process of a store. The registry keeps the entries of killed processes, so each is checked. */
export function listRunning(root: string): RunningSession[] {
  const folder = join(root, 'sessions');
  // Key files sit beside the entries, and are never opened.
  const names = namesIn(folder).filter((name) => /^\d+\.json$/.test(name));
  return names.flatMap((name) => {
    const entry = readJsonFile(join(folder, name));
    const pid = asNumber(entry.pid);
    const sessionId = asString(entry.sessionId);
    if (pid === null || sessionId === null || !isAlive(pid, asString(entry.procStart))) return [];
    const background = entry.kind === 'bg' || entry.kind === 'background';
    return [{ pid, sessionId, name: asString(entry.name), background, busy: entry.status === 'busy' }];
  });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function isAlive(pid: number, startedAtTick: string | null): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
    if (process.platform !== 'linux') return true;
    // The start time tells a reused pid from the process that wrote the entry.
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] !== 'Z' && (startedAtTick === null || fields[19] === startedAtTick);
  } catch {
    return false;
  }
}
