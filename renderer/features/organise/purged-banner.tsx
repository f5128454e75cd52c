import type { Session } from '../../../contract/views/session.ts';
import { call } from '../../client/engine.ts';
import { Button } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { ForgetDialog } from './forget-dialog.tsx';

export function PurgedBanner({ session }: { session: Session }) {
  return (
    <div className="banner line wraps">
      <span className="grow">
        This was deleted from Claude Code before its time, perhaps on purpose. Forget it here too?
      </span>
      <Button onClick={() => attempt(call('organise.keep', { sessions: [session.key] }))}>Keep it</Button>
      <Button onClick={() => openDialog(<ForgetDialog sessions={[session]} />)}>Forget…</Button>
    </div>
  );
}
