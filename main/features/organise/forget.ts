import { rm } from 'node:fs/promises';
import { RepriseError } from '../../../contract/errors.ts';
import type { Input } from '../../../contract/operations.ts';
import type { ForgetPreview } from '../../../contract/operations/organise.ts';
import type { Session } from '../../../contract/views/session.ts';
import { absolutePath, placeOf } from '../../claude/store-layout.ts';
import { erase, type Erasure } from '../../library/erase.ts';
import { filesOfSession } from '../../library/files.ts';
import type { Facts } from '../../transcript/facts.ts';
import { removeIfSpare } from '../forks/remove-worktree.ts';
import { liveWorktree } from '../forks/worktrees.ts';
import type { Services } from '../services.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { excludeFolders } from './exclude.ts';
import { inheritedSidecars } from './inherited-sidecars.ts';

function factsOfSession({ library }: Services, key: number): Facts[] {
  return readRevisions(library, key)?.all.map(({ facts }) => facts) ?? [];
}

/** The sessions outside a selection that hold some of its messages. */
function survivingKin(services: Services, keys: number[]): Session[] {
  const selected = new Set(keys);
  const ids = new Set(keys.map((key) => services.sessions.get(key).id));
  const roots = new Set(keys.flatMap((key) => factsOfSession(services, key).flatMap((facts) => facts.roots)));
  const others = services.sessions.list().filter(({ key }) => !selected.has(key));
  const kin = new Set(
    others.filter(({ key }) =>
      factsOfSession(services, key).some((facts) => facts.roots.some((root) => roots.has(root))),
    ),
  );
  // A fork's own forks have new uuids again.
  for (const { id } of kin) ids.add(id);
  for (const id of ids) for (const child of others.filter(({ parentId }) => parentId === id)) ids.add(child.id);
  return others.filter((other) => kin.has(other) || ids.has(other.parentId ?? ''));
}

export function previewForget(services: Services, keys: number[]): ForgetPreview {
  return {
    lastCopies: keys.filter((key) => !services.sessions.get(key).inStore).length,
    forks: survivingKin(services, keys).map(({ title }) => title),
  };
}

export async function forgetSessions(
  services: Services,
  { sessions: keys, deleteFromStore, exclude }: Input<'organise.forget'>,
): Promise<void> {
  const { library, sessions, runs } = services;
  sessions.refreshRunning();
  const open = deleteFromStore ? keys.map((key) => sessions.get(key)).find(({ running }) => running) : undefined;
  if (open) throw new RepriseError('running-elsewhere', `“${open.title}” is open in a terminal. Quit it there first.`);
  for (const key of keys) await runs.get(key)?.close();
  if (exclude) excludeFolders(services, keys);
  const worktrees = keys.flatMap((key) => (sessions.get(key).running ? null : liveWorktree(services, key)) ?? []);

  const erasure = { sessions: keys, plans: unsharedPlans(services, keys), bequests: bequests(services, keys) };
  if (deleteFromStore) {
    const inherited = new Set(erasure.bequests.map(({ file }) => file));
    for (const key of keys) {
      const root = sessions.storePath(key);
      const plans = erasure.plans.filter(({ store }) => store === sessions.get(key).store);
      const files = filesOfSession(library, key).filter(({ id }) => !inherited.has(id));
      for (const { path } of [...files, ...plans]) await rm(absolutePath(root, path), { force: true });
    }
  }
  erase(library, erasure);
  sessions.announce(erasure.bequests.map(({ session }) => session));
  for (const worktree of worktrees) await removeIfSpare(services, worktree);
}

function unsharedPlans(services: Services, keys: number[]): Erasure['plans'] {
  const plansOf = ({ key, store }: Session) =>
    factsOfSession(services, key).flatMap(({ slugs }) => slugs.map((slug) => ({ store, path: `plans/${slug}.md` })));
  const own = keys
    .flatMap((key) => plansOf(services.sessions.get(key)))
    .filter(({ path }) => placeOf(path)?.role === 'plan');
  const others = own.length === 0 ? [] : services.sessions.list().filter(({ key }) => !keys.includes(key));
  const shared = new Set(others.flatMap(plansOf).map((plan) => JSON.stringify(plan)));
  return own.filter((plan) => !shared.has(JSON.stringify(plan)));
}

/** Each sidecar that a fork still needs goes to the first such fork. */
function bequests(services: Services, keys: number[]): Erasure['bequests'] {
  const heirs = new Map<number, number>();
  for (const { key } of survivingKin(services, keys).toReversed()) {
    for (const file of inheritedSidecars(services.library, key, keys)) heirs.set(file.id, key);
  }
  return [...heirs].map(([file, session]) => ({ file, session }));
}
