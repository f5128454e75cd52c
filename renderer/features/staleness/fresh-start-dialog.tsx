import { useState } from 'react';
import { messageOf } from '../../../contract/errors.ts';
import type { Session } from '../../../contract/views/session.ts';
import { focusOn, openSession } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Busy, Fault } from '../../ui/states.tsx';
import { TextArea } from '../../ui/text-field.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { NO_DRAFT, setDraft } from '../continue/drafts.ts';
import { sendPrompt } from '../continue/send.ts';

export function FreshStartDialog({ session: { key } }: { session: Session }) {
  const built = useQuery('staleness.handoff', { session: key });
  const [edited, setEdited] = useState<string>();
  const [writing, setWriting] = useState<{ busy?: boolean; error?: string }>({});
  const handoff = edited ?? built.value ?? '';

  function askClaude(): void {
    setWriting({ busy: true });
    call('staleness.handoff', { session: key, byClaude: true })
      .then(setEdited)
      .then(
        () => setWriting({}),
        (error) => setWriting({ error: messageOf(error) }),
      );
  }

  async function run(): Promise<void> {
    const fresh = await call('staleness.startFresh', { session: key, handoff });
    openSession(fresh.key);
    focusOn('composer');
    // If it cannot be sent yet, it waits in the composer, under the reason.
    if ((await call('continue.check', { session: fresh.key })).blocker) return;
    attempt(sendPrompt(fresh.key, { text: handoff, images: [] }).then(() => setDraft(fresh.key, NO_DRAFT)));
  }

  return (
    <Dialog
      title="Start fresh with a summary"
      size="wide"
      action={{ label: 'Start fresh', run, disabled: handoff.trim() === '' }}
      aside={writing.busy ? <Busy>Claude is writing…</Busy> : <Button onClick={askClaude}>Have Claude write it</Button>}
    >
      <p className="muted">
        A new session begins with this prompt and none of the old tool output. The original is not changed.
      </p>
      <TextArea label="Handoff" rows={18} value={handoff} onChange={setEdited} />
      <Fault>{built.error ?? writing.error}</Fault>
    </Dialog>
  );
}
