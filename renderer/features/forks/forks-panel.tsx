import { Columns2, GitFork, Undo2 } from 'lucide-react';
import { messageOf, RepriseError } from '../../../contract/errors.ts';
import type { Session } from '../../../contract/views/session.ts';
import { expectArrival } from '../../app/late-arrival.ts';
import { composeIn, navigate, openSession } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { Answer } from '../../ui/states.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { loadDraft, returnToDraft } from '../continue/drafts.ts';
import { revealRow } from '../reader/store.ts';
import { findRelative, useSessions } from '../sessions/store.ts';
import { ExploreDialog } from './explore-dialog.tsx';
import { FamilyGraph } from './family-graph.tsx';
import { useFamily } from './use-family.ts';

async function bringFindingsBack(fork: Session, parent: Session): Promise<void> {
  const arrive = expectArrival();
  await loadDraft(parent.key);
  returnToDraft(parent.key, { text: await call('forks.findings', { session: fork.key }), images: [] });
  arrive('The findings are in the parent’s draft.', () => composeIn(parent.key));
}

async function removeWorktree({ key: session }: Session): Promise<void> {
  try {
    await call('forks.removeWorktree', { session });
  } catch (error) {
    if (!(error instanceof RepriseError && error.code === 'unmerged')) throw error;
    const run = (): Promise<void> => call('forks.removeWorktree', { session, confirmed: true });
    openDialog(
      <Dialog title="Remove the worktree?" action={{ label: 'Remove', danger: true, run }}>
        <p>{messageOf(error)}</p>
      </Dialog>,
    );
  }
}

export function ForksPanel({ session }: { session: Session }) {
  const family = useFamily([session]);
  const parent = useSessions((state) => findRelative(state, session, session.parentId));
  return (
    <>
      <div className="line wraps">
        <Button disabled={!session.started} onClick={() => openDialog(<ExploreDialog session={session} />)}>
          <GitFork />
          Explore…
        </Button>
        {parent && (
          <Button onClick={() => attempt(bringFindingsBack(session, parent))}>
            <Undo2 />
            Bring findings back
          </Button>
        )}
      </div>
      {session.worktreeBranch && (
        <div className="card stack">
          <span>
            Works in its own worktree, on <code>{session.worktreeBranch}</code>.
          </span>
          <div>
            <Button onClick={() => attempt(removeWorktree(session))}>Remove the worktree</Button>
          </div>
        </div>
      )}
      <Answer query={family}>
        {(members) =>
          members.length < 2 ? (
            <p className="muted">No forks yet. Branch from any message, or explore several approaches at once.</p>
          ) : (
            <FamilyGraph
              members={members}
              sideOf={(key) => (key === session.key ? 'a' : '')}
              onChoose={({ session: key, row }) => (row === null ? openSession(key) : revealRow(key, [row]))}
              action={({ session: key, title }) =>
                key !== session.key && (
                  <IconButton
                    icon={Columns2}
                    label={`Compare with ${title}`}
                    onClick={() => navigate({ comparing: [session.key, key] })}
                  />
                )
              }
            />
          )
        }
      </Answer>
    </>
  );
}
