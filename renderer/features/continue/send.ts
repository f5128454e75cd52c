import type { Input } from '../../../contract/operations.ts';
import type { Draft, PermissionMode } from '../../../contract/views/continue.ts';
import { call } from '../../client/engine.ts';
import { NO_DRAFT, returnToDraft, setDraft } from './drafts.ts';
import { useLive } from './store.ts';

/** Sends in the mode and with the model that the composer shows. */
export async function sendPrompt(
  session: number,
  prompt: Draft,
  notice?: Input<'continue.send'>['notice'],
  shownMode?: PermissionMode,
): Promise<void> {
  const { modes, models } = useLive.getState();
  const mode = shownMode ?? modes.get(session) ?? (await call('continue.check', { session })).mode;
  await call('continue.send', { session, prompt, notice, mode, model: models.get(session) || undefined });
}

/** Empties the composer at once, so that the draft cannot be sent twice, and puts it back if it is refused. */
export async function sendDraft(...[session, draft, ...rest]: Parameters<typeof sendPrompt>): Promise<void> {
  setDraft(session, NO_DRAFT);
  try {
    await sendPrompt(session, draft, ...rest);
  } catch (error) {
    returnToDraft(session, draft);
    throw error;
  }
}

export function compact(session: number, instructions = ''): Promise<void> {
  return sendPrompt(session, { text: `/compact ${instructions}`.trim(), images: [] });
}
