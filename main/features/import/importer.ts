import { messageOf, RepriseError } from '../../../contract/errors.ts';
import type { ImportStatus } from '../../../contract/views/import.ts';
import { nearExpiryBefore } from '../../claude/retention.ts';
import { absolutePath, pathInStore, placeOf } from '../../claude/store-layout.ts';
import { isDamage, requestCheck } from '../../library/damage.ts';
import { shrinkLog } from '../../library/database.ts';
import { erase, type Erasure } from '../../library/erase.ts';
import { createLease } from '../../library/lease.ts';
import type { Library } from '../../library/library.ts';
import { listStores, type StoreRow } from '../../library/stores.ts';
import { traceLineage } from '../forks/lineage.ts';
import { sealFilters } from '../search/seal-filters.ts';
import type { Arrival } from './adopt.ts';
import { matchSummaryTitles } from './summary-titles.ts';
import { type SurveyRequest, surveyStore } from './survey.ts';
import { createTaskQueue } from './task-queue.ts';
import { BULK_BYTES, type Task, totalBytesOf } from './task.ts';

/** What features ask of the importer, on whichever thread it runs. */
export interface Importer {
  /** Resolves when everything now in the stores is archived and indexed. */
  catchUp(): Promise<void>;
  /** The same for some files or folders, ahead of any long import. */
  importPaths(paths: string[]): Promise<void>;
  /** Resolves when the imports that are under way have ended. */
  finish(): Promise<void>;
  /** Archives what the CLI could sweep if it were started on this store now, and fails if it cannot. */
  secureExpiring(storePath: string): Promise<void>;
  /** Parses up to 128 MB, which must not hold up the thread that reads. */
  readLooseTranscript(path: string): Promise<Arrival>;
  /** Takes in sessions from outside any store, all of them or none. Returns their keys. */
  adopt(store: number, arrivals: Arrival[]): Promise<number[]>;
  /** Rewrites much of the library, which is work for the thread that writes. */
  erase(erasure: Erasure): Promise<void>;
  close(): Promise<void>;
}

export interface LocalImporter extends Importer {
  /** Takes in paths that the watcher reported. */
  followHints(paths: string[]): Promise<void>;
}

export interface ImporterOptions {
  /** Called after every commit, too. */
  onStatus: (status: ImportStatus) => void;
  onFolder?: (store: StoreRow, path: string) => void;
}

const MAX_PROBLEMS = 20;

export function createImporter(library: Library, { onStatus, onFolder }: ImporterOptions): LocalImporter {
  const lease = createLease(library);
  const passes = new Set<Promise<void>>();
  const problems = new Map<string, string>();
  let doneBytes = 0;
  let totalBytes = 0;
  /** A short pass can end while the first survey of the stores goes on. */
  let isStarting = true;

  const report = (): void => {
    const phase = doneBytes < totalBytes ? 'importing' : isStarting ? 'starting' : 'idle';
    onStatus({ phase, doneBytes, totalBytes, problems: [...problems.values()].slice(0, MAX_PROBLEMS) });
  };
  const noteOutcome = (store: StoreRow, path: string, cause: string | null): void => {
    const absolute = absolutePath(store.path, path);
    if (cause === null) problems.delete(absolute);
    else problems.set(absolute, `${absolute} could not be imported: ${cause}`);
  };
  const queue = createTaskQueue(library, {
    onOutcome: (task, cause) => noteOutcome(task.store, task.path, cause),
    onProgress(bytes) {
      doneBytes += bytes;
      report();
    },
  });

  async function findTasks(requests: SurveyRequest[]): Promise<Task[]> {
    const found: Task[][] = [];
    for (const request of requests) {
      const survey = await surveyStore(library, { ...request, onFolder: (path) => onFolder?.(request.store, path) });
      for (const [path, cause] of survey.unreadable) noteOutcome(request.store, path, cause);
      found.push(survey.tasks);
    }
    return found.flat();
  }

  async function importAll(requests: SurveyRequest[], whole: boolean): Promise<void> {
    if (whole) problems.clear();
    const tasks = await findTasks(requests).finally(() => (isStarting &&= !whole));
    const bytes = totalBytesOf(tasks);
    const bulk = bytes > BULK_BYTES;
    totalBytes += bytes;
    if (bulk) report();
    // A copied folder can arrive as one hint, and is no more urgent than any other long import.
    await queue.run(tasks, !whole && !(bulk && tasks.length > 1));
    // What was just imported may name plans that had to wait for it.
    if (whole && tasks.length > 0)
      await queue.run(await findTasks(requests.map((request) => ({ ...request, path: 'plans' }))), true);
    if (tasks.length > 0 && passes.size <= 1) library.index.write(() => sealFilters(library, false));
    if (bulk) for (const database of [library.archive, library.index]) shrinkLog(database);
    if (!whole && passes.size > 1) return;
    matchSummaryTitles(library);
    traceLineage(library);
  }

  async function runPass(requests: SurveyRequest[], whole: boolean): Promise<void> {
    const pass = lease.hold(() => importAll(requests, whole));
    passes.add(pass);
    try {
      await pass;
    } catch (error) {
      const message = `The library in ${library.folder} could not be updated: ${messageOf(error)}`;
      if (isDamage(error)) requestCheck(library.folder);
      problems.set(library.folder, message);
      throw new RepriseError('import-failed', message);
    } finally {
      passes.delete(pass);
      if (passes.size === 0) doneBytes = totalBytes = 0;
      report();
    }
  }

  function requestsFor(paths: string[], hinted: boolean): SurveyRequest[] {
    return listStores(library).flatMap((store) =>
      paths.flatMap((absolute) => {
        const path = pathInStore(store.path, absolute);
        return path === null ? [] : [{ store, path, hinted }];
      }),
    );
  }

  async function finish(): Promise<void> {
    await Promise.allSettled(passes);
  }

  return {
    finish,
    catchUp() {
      const requests = listStores(library).map((store) => ({ store, path: '', hinted: false }));
      return runPass(requests, true);
    },
    importPaths: (paths) => runPass(requestsFor(paths, false), false),
    async secureExpiring(storePath) {
      const store = listStores(library).find(({ path }) => path === storePath);
      const expiry = nearExpiryBefore(storePath);
      const tasks = store ? (await surveyStore(library, { store, path: '', hinted: true })).tasks : [];
      // A swept transcript takes its folder along, however new the files in it are.
      const paths = tasks
        .filter((task) => task.modifiedAt < expiry || placeOf(task.path)?.role !== 'transcript')
        .map((task) => absolutePath(storePath, task.path));
      await runPass(requestsFor(paths, false), false);
      // What was just imported may name plans that had to wait for it.
      if (paths.length > 0) await runPass(requestsFor([absolutePath(storePath, 'plans')], false), false);
      const problem = paths.map((path) => problems.get(path)).find(Boolean);
      if (problem)
        throw new RepriseError(
          'import-failed',
          `Starting Claude Code could delete a file that is not in the library yet. ${problem}`,
        );
    },
    readLooseTranscript: async (path) => (await import('./read-loose-transcript.ts')).readLooseTranscript(path),
    async adopt(store, arrivals) {
      const { adoptSessions } = await import('./adopt.ts');
      const keys = await lease.hold(() => adoptSessions(library, store, arrivals));
      await runPass(
        listStores(library)
          .filter(({ id }) => id === store)
          .map((each) => ({ store: each, path: '', hinted: false })),
        false,
      );
      return keys;
    },
    erase: async (erasure) => erase(library, erasure),
    followHints: (paths) => runPass(requestsFor(paths, true), false),
    async close() {
      await finish();
      lease.close();
    },
  };
}
