import { rm } from 'node:fs/promises';
import { RepriseError } from '../../../contract/errors.ts';
import type { Input } from '../../../contract/operations.ts';
import type { ForgetPreview } from '../../../contract/operations/organise.ts';
import type { Session } from '../../../contract/views/session.ts';
import { absolutePath, placeOf } from '../../claude/store-layout.ts';
import type { Erasure } from '../../library/erase.ts';
import { filesOfSession } from '../../library/files.ts';
import { createJob } from '../../system/job.ts';
import type { Facts } from '../../transcript/facts.ts';
import { removeIfSpare } from '../forks/remove-worktree.ts';
import { liveWorktree } from '../forks/worktrees.ts';
import { awaitImport } from '../import/await-import.ts';
import type { Services } from '../services.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { excludeFolders } from './exclude.ts';
import { inheritedSidecars } from './inherited-sidecars.ts';

const planPath = (slug: string): string => `plans/${slug}.md`;

function factsOfSession({ library }: Services, key: number): Facts[] {
  return readRevisions(library, key)?.all.map(({ facts }) => facts) ?? [];
}

/** The sessions outside a selection that have a revision whose facts pass `test`. */
async function othersWhere(services: Services, keys: number[], test: (facts: Facts) => boolean): Promise<Session[]> {
  const [selected, job] = [new Set(keys), createJob()];
  const found: Session[] = [];
  for (const session of services.sessions.list()) {
    if (!selected.has(session.key) && factsOfSession(services, session.key).some(test)) found.push(session);
    await job.advance();
  }
  return found;
}

/** The sessions outside a selection that hold some of its messages. */
async function survivingKin(services: Services, keys: number[]): Promise<Session[]> {
  const selected = new Set(keys);
  const ids = new Set(keys.map((key) => services.sessions.get(key).id));
  const roots = new Set(keys.flatMap((key) => factsOfSession(services, key).flatMap((facts) => facts.roots)));
  const kin = await othersWhere(services, keys, (facts) => facts.roots.some((root) => roots.has(root)));
  const others = services.sessions.list().filter(({ key }) => !selected.has(key));
  const kinKeys = new Set(kin.map(({ key }) => key));
  // A fork's own forks have new uuids again.
  for (const { id } of kin) ids.add(id);
  for (const id of ids) for (const child of others.filter(({ parentId }) => parentId === id)) ids.add(child.id);
  return others.filter((other) => kinKeys.has(other.key) || ids.has(other.parentId ?? ''));
}

export async function previewForget(services: Services, keys: number[]): Promise<ForgetPreview> {
  await awaitImport(services, keys);
  return {
    lastCopies: keys.filter((key) => !services.sessions.get(key).inStore).length,
    forks: (await survivingKin(services, keys)).map(({ title }) => title),
  };
}

export async function forgetSessions(
  services: Services,
  { sessions: keys, deleteFromStore, exclude }: Input<'organise.forget'>,
): Promise<void> {
  const { library, sessions, runs } = services;
  await awaitImport(services, keys);
  sessions.refreshRunning();
  const open = deleteFromStore ? keys.map((key) => sessions.get(key)).find(({ running }) => running) : undefined;
  if (open) throw new RepriseError('running-elsewhere', `“${open.title}” is open in a terminal. Quit it there first.`);
  for (const key of keys) await runs.get(key)?.close();
  if (exclude) excludeFolders(services, keys);
  const worktrees = keys.flatMap((key) => (sessions.get(key).running ? null : liveWorktree(services, key)) ?? []);

  const erasure = {
    sessions: keys,
    plans: await unsharedPlans(services, keys),
    bequests: await bequests(services, keys),
  };
  if (deleteFromStore) {
    const inherited = new Set(erasure.bequests.map(({ file }) => file));
    for (const key of keys) {
      const root = sessions.storePath(key);
      const plans = erasure.plans.filter(({ store }) => store === sessions.get(key).store);
      const files = filesOfSession(library, key).filter(({ id }) => !inherited.has(id));
      for (const { path } of [...files, ...plans]) await rm(absolutePath(root, path), { force: true });
    }
  }
  await services.importer.erase(erasure);
  sessions.announce([...keys, ...erasure.bequests.map(({ session }) => session)]);
  for (const worktree of worktrees) await removeIfSpare(services, worktree);
}

async function unsharedPlans(services: Services, keys: number[]): Promise<Erasure['plans']> {
  const plansOf = ({ key, store }: Session) =>
    factsOfSession(services, key).flatMap(({ slugs }) => slugs.map((slug) => ({ store, path: planPath(slug) })));
  const own = keys
    .flatMap((key) => plansOf(services.sessions.get(key)))
    .filter(({ path }) => placeOf(path)?.role === 'plan');
  const ownPaths = new Set(own.map(({ path }) => path));
  const usesOne = ({ slugs }: Facts): boolean => slugs.some((slug) => ownPaths.has(planPath(slug)));
  const others = own.length === 0 ? [] : await othersWhere(services, keys, usesOne);
  const shared = new Set(others.flatMap(plansOf).map((plan) => JSON.stringify(plan)));
  return own.filter((plan) => !shared.has(JSON.stringify(plan)));
}

/** Each sidecar that a fork still needs goes to the first such fork. */
async function bequests(services: Services, keys: number[]): Promise<Erasure['bequests']> {
  const heirs = new Map<number, number>();
  for (const { key } of (await survivingKin(services, keys)).toReversed()) {
    for (const file of inheritedSidecars(services.library, key, keys)) heirs.set(file.id, key);
  }
  return [...heirs].map(([file, session]) => ({ file, session }));
}
