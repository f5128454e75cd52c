import { useState } from 'react';
import { messageOf } from '../../../contract/errors.ts';
import type { Session } from '../../../contract/views/session.ts';
import { expectArrival } from '../../app/late-arrival.ts';
import { composeIn } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Busy, Fault } from '../../ui/states.tsx';
import { TextArea } from '../../ui/text-field.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { loadDraft } from '../continue/drafts.ts';
import { sendDraft } from '../continue/send.ts';

export function FreshStartDialog({ session: { key } }: { session: Session }) {
  const built = useQuery('staleness.handoff', { session: key });
  const [edited, setEdited] = useState<string>();
  const [writing, setWriting] = useState<{ busy?: boolean; error?: string }>({});
  const handoff = edited ?? built.value ?? '';
  // What was typed meanwhile would hide the text that is coming, or be replaced by it.
  const isComing = !built.isCurrent || writing.busy === true;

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
    const arrive = expectArrival();
    const fresh = await call('staleness.startFresh', { session: key, handoff });
    await loadDraft(fresh.key);
    // If it cannot be sent yet, it waits in the composer, under the reason.
    const { blocker } = await call('continue.check', { session: fresh.key });
    if (!blocker) attempt(sendDraft(fresh.key, { text: handoff, images: [] }));
    arrive('The fresh start is ready.', () => composeIn(fresh.key));
  }

  return (
    <Dialog
      title="Start fresh with a summary"
      size="wide"
      action={{ label: 'Start fresh', run, disabled: isComing || handoff.trim() === '' }}
      aside={writing.busy ? <Busy>Claude is writing…</Busy> : <Button onClick={askClaude}>Have Claude write it</Button>}
    >
      <p className="muted">
        A new session begins with this prompt and none of the old tool output. The original is not changed.
      </p>
      <Fault>{built.error ?? writing.error}</Fault>
      <TextArea
        label="Handoff"
        style={{ height: '46vh' }}
        placeholder={isComing ? 'Loading…' : undefined}
        readOnly={isComing}
        value={handoff}
        onChange={setEdited}
      />
    </Dialog>
  );
}
