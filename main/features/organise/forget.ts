import { RepriseError } from '../../../contract/errors.ts';
import type { Input } from '../../../contract/operations.ts';
import type { ForgetPreview } from '../../../contract/operations/organise.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { Erasure } from '../../library/erase.ts';
import { createJob } from '../../system/job.ts';
import type { Facts } from '../../transcript/facts.ts';
import { removeIfSpare } from '../forks/remove-worktree.ts';
import { liveWorktree } from '../forks/worktrees.ts';
import { awaitImport } from '../import/await-import.ts';
import type { Services } from '../services.ts';
import { plansOf } from '../sessions/plans.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { deleteFromStore } from './delete-from-store.ts';
import { excludeProject } from './exclude.ts';
import { inheritedSidecars } from './inherited-sidecars.ts';
import { unlistedKeys, unsharedDirectories } from './leftovers.ts';
import { holdsMoreThanStore } from './only-copies.ts';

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
  const [inStore, job] = [keys.filter((key) => services.sessions.get(key).inStore), createJob()];
  let partCopies = 0;
  for (const key of inStore) if (await holdsMoreThanStore(services.library, key, job)) partCopies++;
  return {
    lastCopies: keys.length - inStore.length,
    partCopies,
    forks: (await survivingKin(services, keys)).map(({ title }) => title),
  };
}

export async function forgetSessions(
  services: Services,
  { sessions: keys, deleteFromStore: alsoDelete, project, exclude }: Input<'organise.forget'>,
): Promise<void> {
  const { library, sessions, runs } = services;
  await awaitImport(services, keys);
  sessions.refreshRunning();
  const open = alsoDelete ? keys.map((key) => sessions.get(key)).find(({ running }) => running) : undefined;
  if (open) throw new RepriseError('running-elsewhere', `“${open.title}” is open in a terminal. Quit it there first.`);
  for (const key of keys) await runs.get(key)?.close();
  if (project && exclude) excludeProject(services, keys, project);
  const worktrees = keys.flatMap((key) => (sessions.get(key).running ? null : liveWorktree(services, key)) ?? []);

  const erasure = {
    sessions: project ? [...keys, ...unlistedKeys(services, keys)] : keys,
    plans: await unsharedPlans(services, keys),
    directories: unsharedDirectories(services, keys),
    bequests: await bequests(services, keys),
  };
  if (alsoDelete) await deleteFromStore(library, erasure);
  await services.importer.erase(erasure);
  sessions.announce([...keys, ...erasure.bequests.map(({ session }) => session)]);
  for (const worktree of worktrees) await removeIfSpare(services, worktree);
}

async function unsharedPlans(services: Services, keys: number[]): Promise<Erasure['plans']> {
  const idsOfPlans = (owners: number[]): Set<number> =>
    new Set(owners.flatMap((key) => plansOf(services.library, key)).map(({ id }) => id));
  const own = idsOfPlans(keys);
  const slugs = new Set(keys.flatMap((key) => factsOfSession(services, key).flatMap((facts) => facts.slugs)));
  const usesOne = (facts: Facts): boolean => facts.slugs.some((slug) => slugs.has(slug));
  const others = own.size === 0 ? [] : await othersWhere(services, keys, usesOne);
  return [...own.difference(idsOfPlans(others.map(({ key }) => key)))];
}

/** Each sidecar that a fork still needs goes to the first such fork. */
async function bequests(services: Services, keys: number[]): Promise<Erasure['bequests']> {
  const heirs = new Map<number, number>();
  for (const { key } of (await survivingKin(services, keys)).toReversed()) {
    for (const file of inheritedSidecars(services.library, key, keys)) heirs.set(file.id, key);
  }
  return [...heirs].map(([file, session]) => ({ file, session }));
}
