import { useState } from 'react';
import { RepriseError } from '../../../contract/errors.ts';
import type { Input } from '../../../contract/operations.ts';
import type { Draft } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import { expectArrival } from '../../app/late-arrival.ts';
import { composeIn } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { TextArea, TextField } from '../../ui/text-field.tsx';
import { showToast } from '../../ui/toasts.tsx';
import { setDraft } from '../continue/drafts.ts';
import { startSession } from '../continue/starting.tsx';

export async function branchAndOpen(request: Input<'forks.branch'>, arrive = expectArrival()): Promise<Session> {
  const branch = await call('forks.branch', request);
  const text = `Branched to ${branch.id}\nThe original is ${branch.parentId}`;
  if (arrive(text, () => composeIn(branch.key))) showToast({ text });
  return branch;
}

interface BranchDialogProps {
  session: Session;
  /** The uuid of the last message to keep. */
  at?: string;
  /** A prompt to stop short of, and to put in the composer as edited. */
  edit?: Draft & { uuid: string };
}

export function BranchDialog({ session, at, edit }: BranchDialogProps) {
  const [name, setName] = useState('');
  const [text, setText] = useState(edit?.text ?? '');

  async function run(): Promise<void> {
    const branch = await branchAndOpen({
      session: session.key,
      at,
      before: edit?.uuid,
      name: name.trim() || undefined,
    }).catch((error) => {
      // Before the first prompt there is only an empty session.
      if (edit && error instanceof RepriseError && error.code === 'nothing-to-branch') return startSession(session.key);
      throw error;
    });
    if (edit && branch) setDraft(branch.key, { text, images: edit.images });
  }

  return (
    <Dialog title={edit ? 'Edit and branch' : 'Branch'} action={{ label: 'Branch', run }}>
      <p>
        Copies the conversation {edit ? 'before this prompt' : at ? 'up to this message' : 'so far'} into a new session.
        The original is not changed, and neither are your files.
      </p>
      {edit && <TextArea label="Prompt" rows={6} value={text} onChange={setText} />}
      <TextField label="Name" placeholder="Optional: named after the first prompt" value={name} onChange={setName} />
    </Dialog>
  );
}
