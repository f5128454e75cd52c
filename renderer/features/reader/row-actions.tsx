import { Copy, GitFork, Pencil } from 'lucide-react';
import type { Row } from '../../../contract/views/conversation.ts';
import { call } from '../../client/engine.ts';
import { IconButton } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { fullTime } from '../../ui/format.ts';
import { attempt, showToast } from '../../ui/toasts.tsx';
import { BranchDialog } from '../forks/branch-dialog.tsx';
import type { ThreadInfo } from './store.ts';

export function RowActions({ row, thread: { session, within } }: { row: Row; thread: ThreadInfo }) {
  // A subagent's messages are not in the conversation that a branch copies.
  const uuid =
    within.every((key) => key.endsWith(':rewound')) && !row.key.startsWith('live:') && row.kind !== 'rewound'
      ? row.uuid
      : null;
  async function copy(): Promise<void> {
    const detail =
      row.kind === 'tool' ? await call('reader.tool', { session: session.key, within, key: row.key }) : null;
    await call('reader.copy', {
      text: row.kind === 'tool' ? `${row.name} ${row.summary}\n${detail?.output ?? ''}` : row.text,
    });
    showToast({ text: 'Copied.' });
  }
  return (
    <div className="row-actions">
      {row.time !== null && (row.kind === 'prompt' || row.kind === 'reply') && (
        <time className="muted small">{fullTime(row.time)}</time>
      )}
      <IconButton icon={Copy} label="Copy" onClick={() => attempt(copy())} />
      {uuid && row.kind === 'prompt' && (
        <IconButton
          icon={Pencil}
          label="Edit and branch"
          onClick={() =>
            openDialog(<BranchDialog session={session} edit={{ uuid, text: row.text, images: row.images }} />)
          }
        />
      )}
      {uuid && row.kind !== 'prompt' && (
        <IconButton
          icon={GitFork}
          label="Branch from here"
          onClick={() => openDialog(<BranchDialog session={session} at={uuid} />)}
        />
      )}
    </div>
  );
}
