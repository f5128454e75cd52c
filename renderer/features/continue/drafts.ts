import { useEffect } from 'react';
import { create } from 'zustand';
import { joinDrafts } from '../../../contract/drafts.ts';
import type { Draft } from '../../../contract/views/continue.ts';
import { call, onConnect, onEvent } from '../../client/engine.ts';
import { attempt } from '../../ui/toasts.tsx';
import { onListed } from '../sessions/store.ts';

export const NO_DRAFT: Draft = { text: '', images: [] };

const useDrafts = create<{ drafts: Map<number, Draft> }>(() => ({ drafts: new Map() }));
/** Sessions whose draft is being saved, and whether it has changed again since. */
const saving = new Map<number, boolean>();

/** Sessions whose last save failed. */
const unsaved = new Set<number>();
/** Sessions whose saved draft has been read. Saving any other would overwrite it unseen. */
const loaded = new Set<number>();

const draftOf = (session: number): Draft => useDrafts.getState().drafts.get(session) ?? NO_DRAFT;

function show(session: number, draft: Draft): void {
  useDrafts.setState(({ drafts }) => ({ drafts: new Map(drafts).set(session, draft) }));
}

/** Saved at once, so that nothing typed is lost however the window closes; but only one save is ever under way. */
async function save(session: number): Promise<void> {
  try {
    saving.set(session, false);
    if (!loaded.has(session)) await loadDraft(session);
    do {
      saving.set(session, false);
      await call('continue.saveDraft', { session, draft: draftOf(session) });
    } while (saving.get(session));
    unsaved.delete(session);
  } catch (error) {
    unsaved.add(session);
    throw error;
  } finally {
    saving.delete(session);
  }
}

export function setDraft(session: number, change: Partial<Draft>): void {
  show(session, { ...draftOf(session), ...change });
  if (saving.has(session)) saving.set(session, true);
  else attempt(save(session));
}

onConnect(() => unsaved.forEach((session) => setDraft(session, {})));

export function attachToDraft(session: number, images: string[]): void {
  setDraft(session, { images: [...draftOf(session).images, ...images] });
}

export function moveDraftText(from: number, to: number): void {
  const { text } = draftOf(from);
  if (text === '') return;
  setDraft(to, { text });
  setDraft(from, { text: '' });
}

export function returnToDraft(session: number, returned: Draft): void {
  setDraft(session, joinDrafts([returned, draftOf(session)]));
}

// One that is not loaded yet has had this put back by the engine.
onEvent('continue.returned', ({ session, draft }) => loaded.has(session) && returnToDraft(session, draft));
// If this fails so does the session list, which says why.
onListed(() => void call('continue.recoverPrompts', {}).catch(() => {}));

export async function loadDraft(session: number): Promise<void> {
  if (loaded.has(session)) return;
  const draft = await call('continue.draft', { session });
  // Another load can have been under way.
  if (loaded.has(session)) return;
  loaded.add(session);
  const typed = useDrafts.getState().drafts.get(session);
  show(session, typed ? joinDrafts([draft, typed]) : draft);
}

export function useDraft(session: number): Draft {
  useEffect(() => {
    const load = (): void => attempt(loadDraft(session));
    load();
    return onConnect(load);
  }, [session]);
  return useDrafts(({ drafts }) => drafts.get(session) ?? NO_DRAFT);
}
