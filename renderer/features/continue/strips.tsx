import { type ReactNode, useState } from 'react';
import type { Blocker, Caution, LaunchOptions, Problem } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import { call } from '../../client/engine.ts';
import { Button } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { BranchDialog } from '../forks/branch-dialog.tsx';
import { relink } from '../projects/relink.ts';
import { copyCommand } from './copy-command.ts';
import { compact, sendPrompt } from './send.ts';

function Strip({ tone = '', message, children }: { tone?: string; message: string; children?: ReactNode }) {
  return (
    <div className={`strip line wraps ${tone}`} role={tone === 'failing' ? 'alert' : undefined}>
      <span className="strip-text wrap">{message}</span>
      <div className="strip-actions line wraps">{children}</div>
    </div>
  );
}

const openInTerminal = (session: number): void => attempt(call('continue.openTerminal', { session }));

interface BlockerProps {
  session: Session;
  blocker: Blocker;
  mainWorktree: string | null;
  onChange: () => void;
}

/** Every blocker comes with a way on. */
export function BlockerStrip({ session, blocker: { code, message }, mainWorktree, onChange }: BlockerProps) {
  const { key } = session;
  const fix = (label: string, work: () => Promise<unknown>, title?: string) => (
    <Button title={title} onClick={() => attempt(work().then(onChange))}>
      {label}
    </Button>
  );
  return (
    <Strip tone={code === 'sample' ? '' : 'warning'} message={message}>
      {code === 'running-elsewhere' && session.running?.background && (
        <Button onClick={() => openInTerminal(key)}>Attach in a terminal</Button>
      )}
      {code === 'running-elsewhere' && (
        <Button onClick={() => openDialog(<BranchDialog session={session} />)}>Continue on a branch</Button>
      )}
      {code === 'no-directory' && (
        <>
          {mainWorktree &&
            fix(
              'Use the main worktree',
              () => relink({ session: key, to: 'main-worktree', wholeProject: false }),
              mainWorktree,
            )}
          {fix(
            'Locate…',
            () => relink({ session: key, to: 'chosen', wholeProject: true }),
            'The folder has moved: all its sessions follow',
          )}
          {fix('Move only this session…', () => relink({ session: key, to: 'chosen', wholeProject: false }))}
        </>
      )}
      {code === 'no-cli' && fix('Choose Claude Code…', () => call('settings.chooseProgram', { program: 'claude' }))}
      {code === 'no-cli' && fix('Copy the command', async () => copyCommand(session))}
      {code === 'untrusted' && fix('Trust this folder', () => call('continue.trust', { session: key }))}
    </Strip>
  );
}

export function CautionStrip({ session, caution: { code, message, uuid } }: { session: Session; caution: Caution }) {
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <Strip message={message}>
      {code === 'partial-context' && (
        <Button onClick={() => openDialog(<BranchDialog session={session} at={uuid} />)}>
          Branch from the last of them
        </Button>
      )}
      {code === 'idle-and-large' && (
        <>
          <Button onClick={() => attempt(compact(session.key))}>Resume from a summary</Button>
          <Button onClick={() => setDismissed(true)}>Resume in full</Button>
          <Button
            tone="quiet"
            onClick={() => attempt(call('settings.setOfferSummary', { on: false }).then(() => setDismissed(true)))}
          >
            Don’t ask again
          </Button>
        </>
      )}
    </Strip>
  );
}

export function ProblemStrip({
  session: { key },
  problem: { code, message },
  launch,
}: {
  session: Session;
  problem: Problem;
  launch: LaunchOptions;
}) {
  const limit = code === 'turn-limit' ? 'maxTurns' : code === 'budget-limit' ? 'maxBudgetUsd' : null;
  const raised = limit && 2 * (launch[limit] ?? 1);

  async function raise(): Promise<void> {
    const { fallbackModel, maxTurns, maxBudgetUsd } = launch;
    await call('continue.setLimits', { session: key, fallbackModel, maxTurns, maxBudgetUsd, [limit ?? '']: raised });
    await sendPrompt(key, { text: 'Continue where you stopped.', images: [] });
  }

  return (
    <Strip tone="failing" message={message}>
      {limit ? (
        <Button onClick={() => attempt(raise())}>
          Continue with {limit === 'maxTurns' ? `${raised} turns` : `$${raised}`}
        </Button>
      ) : (
        <Button onClick={() => openInTerminal(key)}>Open in a terminal</Button>
      )}
    </Strip>
  );
}
