import type { Input } from '../../../contract/operations.ts';
import type { Draft, PermissionMode } from '../../../contract/views/continue.ts';
import { call } from '../../client/engine.ts';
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

export function compact(session: number, instructions = ''): Promise<void> {
  return sendPrompt(session, { text: `/compact ${instructions}`.trim(), images: [] });
}
