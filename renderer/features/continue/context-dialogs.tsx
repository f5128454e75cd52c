import { useState } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import { expectArrival } from '../../app/late-arrival.ts';
import { composeIn } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { Check } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { tokens } from '../../ui/format.ts';
import { TextField } from '../../ui/text-field.tsx';
import { branchAndOpen } from '../forks/branch-dialog.tsx';
import { compact } from './send.ts';

export function CompactDialog({ session }: { session: Session }) {
  const [instructions, setInstructions] = useState('');
  const [onBranch, setOnBranch] = useState(session.running !== null);
  const run = async (): Promise<void> =>
    compact((onBranch ? await branchAndOpen({ session: session.key }) : session).key, instructions);
  return (
    <Dialog title="Compact" action={{ label: 'Compact', run }}>
      <p>
        Claude swaps the {tokens(session.contextTokens)} tokens in its context for a summary. The full history stays
        readable here.
      </p>
      <TextField
        label="Instructions"
        placeholder="Optional: what the summary should keep"
        value={instructions}
        onChange={setInstructions}
      />
      <Check checked={onBranch} onChange={setOnBranch}>
        Compact a new branch, and leave this session as it is
      </Check>
    </Dialog>
  );
}

export async function clearAndOpen({ key }: Session, name: string, arrive = expectArrival()): Promise<Session> {
  const empty = await call('continue.clear', { session: key, name: name.trim() || undefined });
  arrive('The empty conversation is ready.', () => composeIn(empty.key));
  return empty;
}

export function ClearDialog({ session }: { session: Session }) {
  const [name, setName] = useState('');
  const carries = session.name !== null && name.trim() === '';
  return (
    <Dialog title="Clear" action={{ label: 'Clear', run: () => clearAndOpen(session, name) }}>
      <p>Starts an empty conversation in the same folder. This one is kept, and the two are linked.</p>
      <TextField
        label="Name for the session you are leaving"
        placeholder="Optional"
        hint={carries ? `The new one will also be called “${session.name}”.` : 'The new one starts unnamed.'}
        value={name}
        onChange={setName}
      />
    </Dialog>
  );
}
