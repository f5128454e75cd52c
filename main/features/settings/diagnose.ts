import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, existsSync, readdirSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../../../contract/errors.ts';
import type { Diagnosis } from '../../../contract/operations/settings.ts';
import { count } from '../../../contract/words.ts';
import { retentionMs } from '../../claude/retention.ts';
import { scanStore } from '../../claude/scan.ts';
import { requestCheck } from '../../library/damage.ts';
import { SET_ASIDE } from '../../library/recovery.ts';
import { listStores } from '../../library/stores.ts';
import { createJob } from '../../system/job.ts';
import { logPath } from '../../system/log.ts';
import { childEnvironment } from '../continue/cli-environment.ts';
import { findClaude } from '../continue/find-claude.ts';
import { orphanedWorktrees } from '../forks/worktrees.ts';
import type { Services } from '../services.ts';
import startCheck from './check-worker.ts?nodeWorker';

const LOW_SPACE_BYTES = 200_000_000;
const DAY_MS = 86_400_000;

export async function diagnose(services: Services): Promise<Diagnosis[]> {
  const { folder } = services.library;
  const { bavail, bsize } = statfsSync(folder);
  const setAside = readdirSync(folder).filter((name) => name.startsWith(SET_ASIDE) && name.endsWith('.db'));
  const stores = listStores(services.library).filter(({ watched }) => watched);
  return [
    await checkLibrary(services),
    ...setAside.map((name) => ({
      subject: 'Repair',
      ok: true,
      detail: `A damaged archive was set aside as ${join(folder, name)}. All that could be read of it is in the library.`,
    })),
    ...orphanedWorktrees(services).map((path) => ({
      subject: 'Worktree',
      ok: true,
      detail: `${path} outlived its fork, and may hold uncommitted work. \`git worktree remove\` deletes it.`,
    })),
    {
      subject: 'Disk',
      ok: bavail * bsize > LOW_SPACE_BYTES,
      detail: `${((bavail * bsize) / 1e9).toFixed(1)} GB is free for the library.`,
    },
    ...(await Promise.all(stores.map(({ path }) => checkStore(path)))),
    await checkClaude(services),
    { subject: 'Log', ok: true, detail: logPath(services.home) },
  ];
}

async function checkLibrary({ library, sessions }: Services): Promise<Diagnosis> {
  // SQLite's check cannot be paused, so it gets a thread.
  const [problem] = await once(startCheck({ workerData: library.folder }), 'message');
  if (problem !== null) {
    requestCheck(library.folder);
    return {
      subject: 'Library',
      ok: false,
      detail: `${library.folder} is damaged: ${problem} It will be repaired when Reprise next starts with no other window or command open.`,
    };
  }
  return {
    subject: 'Library',
    ok: true,
    detail: `${count(sessions.list().length, 'session')} in ${library.folder}, and every checksum holds.`,
  };
}

async function checkStore(path: string): Promise<Diagnosis> {
  if (!existsSync(path)) return { subject: 'Store', ok: true, detail: `${path} does not exist yet.` };
  try {
    const { files, unreadable } = await scanStore(path, '', { letOthersIn: createJob().advance });
    const [cause] = unreadable.values();
    if (cause) throw new Error(cause);
    accessSync(path, constants.W_OK);
    return {
      subject: 'Store',
      ok: true,
      detail: `${count(files.size, 'file')} in ${path}. Claude Code sweeps them after ${count(retentionMs(path) / DAY_MS, 'day')}.`,
    };
  } catch (error) {
    return { subject: 'Store', ok: false, detail: `${path} cannot be read and written: ${messageOf(error)}` };
  }
}

async function checkClaude(services: Services): Promise<Diagnosis> {
  const claude = await findClaude(services);
  if (claude === null)
    return {
      subject: 'Claude Code',
      ok: false,
      detail: 'It was not found. Install it, or choose its program in Settings.',
    };
  try {
    const { stdout } = await promisify(execFile)(claude, ['--version'], {
      env: childEnvironment(await services.shellEnv()),
      cwd: services.home,
      timeout: 20_000,
    });
    return { subject: 'Claude Code', ok: true, detail: `${stdout.trim()} at ${claude}` };
  } catch (error) {
    return { subject: 'Claude Code', ok: false, detail: `${claude} does not run: ${messageOf(error)}` };
  }
}
