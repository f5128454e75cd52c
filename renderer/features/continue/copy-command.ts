import type { Session } from '../../../contract/views/session.ts';
import { call } from '../../client/engine.ts';
import { attempt, showToast } from '../../ui/toasts.tsx';

export function copyCommand({ key }: Session): void {
  attempt(call('continue.copyCommand', { session: key }).then((command) => showToast({ text: `Copied: ${command}` })));
}
