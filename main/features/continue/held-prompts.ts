// A prompt that has left the composer is held in the archive until Claude answers it, so that no quit or crash loses it.
import { joinDrafts } from '../../../contract/drafts.ts';
import type { Draft } from '../../../contract/views/continue.ts';
import {
  listPromptHolders,
  readAnnotations,
  readDraft,
  saveDraft,
  updateAnnotations,
} from '../../library/annotations.ts';
import type { Library } from '../../library/library.ts';
import type { Services } from '../services.ts';

/** The ids that this engine gave out. Any other was left by an earlier one. */
const ownIds = new WeakMap<Library, Set<string>>();
const idsOf = (library: Library): Set<string> => ownIds.getOrInsert(library, new Set());

export function holdPrompt(library: Library, session: number, prompt: Draft): string {
  const id = crypto.randomUUID();
  updateAnnotations(library, [session], ({ held = [] }) => ({ held: [...held, { id, prompt }] }));
  idsOf(library).add(id);
  return id;
}

/** Returns those that were still held, oldest first. */
export function releasePrompts(library: Library, session: number, ids: string[]): Draft[] {
  const { held = [] } = readAnnotations(library, session);
  const kept = held.filter(({ id }) => !ids.includes(id));
  if (kept.length < held.length)
    updateAnnotations(library, [session], () => ({ held: kept.length > 0 ? kept : undefined }));
  for (const id of ids) idsOf(library).delete(id);
  return held.filter(({ id }) => ids.includes(id)).map(({ prompt }) => prompt);
}

/** Puts those that are still held back at the start of the session's draft. */
export function returnPrompts({ library, emit }: Services, session: number, ids: string[]): void {
  if (ids.length === 0) return;
  const prompts = library.archive.write(() => {
    const released = releasePrompts(library, session, ids);
    if (released.length > 0) saveDraft(library, session, joinDrafts([...released, readDraft(library, session)]));
    return released;
  });
  if (prompts.length > 0) emit({ type: 'continue.returned', session, draft: joinDrafts(prompts) });
}

export function returnAbandonedPrompts(services: Services): void {
  const { library } = services;
  for (const session of listPromptHolders(library)) {
    const ids = readAnnotations(library, session).held?.map(({ id }) => id) ?? [];
    returnPrompts(services, session, [...new Set(ids).difference(idsOf(library))]);
  }
}
