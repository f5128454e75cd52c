import { useState } from 'react';
import { describeCopies } from '../../../contract/last-copies.ts';
import type { ProjectLevel } from '../../../contract/operations/organise.ts';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { call } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Check } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Answer } from '../../ui/states.tsx';
import { ImportWait } from '../import/import-wait.tsx';

const NAMED = 6;

function Titles({ titles }: { titles: string[] }) {
  return (
    <ul className="card plain-list">
      {titles.slice(0, NAMED).map((title, index) => (
        <li key={index} className="clip" title={title}>
          {title}
        </li>
      ))}
      {titles.length > NAMED && <li className="muted">and {count(titles.length - NAMED, 'other')}</li>}
    </ul>
  );
}

interface ForgetProps {
  sessions: Session[];
  project?: { name: string; level: ProjectLevel };
}

export function ForgetDialog({ sessions, project }: ForgetProps) {
  const keys = sessions.map(({ key }) => key);
  const preview = useQuery('organise.previewForget', { sessions: keys });
  const [deleteFromStore, setDeleteFromStore] = useState(false);
  const [exclude, setExclude] = useState(false);
  const isOne = sessions.length === 1;
  const run = (): Promise<void> =>
    call('organise.forget', { sessions: keys, deleteFromStore, project: project?.level, exclude });
  return (
    <Dialog
      title={`Forget ${project?.name ?? (isOne ? `“${sessions[0]?.title}”` : count(sessions.length, 'session'))}?`}
      action={{ label: 'Forget for good', danger: true, disabled: !preview.value, run }}
    >
      <p>
        This erases {count(sessions.length, 'session')} from the library and its search index. It cannot be undone, and{' '}
        {isOne ? 'it' : 'they'} will not be imported again.
      </p>
      {!isOne && <Titles titles={sessions.map(({ title }) => title)} />}
      {sessions.some(({ worktreeBranch }) => worktreeBranch !== null) && (
        <p>A fork’s worktree goes with it, unless it holds work that is not committed.</p>
      )}
      <ImportWait />
      <Answer query={preview}>
        {({ lastCopies, partCopies, forks }) => (
          <>
            <p className={lastCopies + partCopies > 0 ? 'fault' : 'muted'}>
              {describeCopies({ lastCopies, partCopies }, sessions.length)}
            </p>
            {forks.length > 0 && (
              <>
                <p>Some of the text stays in {count(forks.length, 'related session')}:</p>
                <Titles titles={forks} />
              </>
            )}
            {lastCopies < sessions.length && (
              <Check checked={deleteFromStore} onChange={setDeleteFromStore}>
                Also delete Claude Code’s files
              </Check>
            )}
            {project && (
              <Check checked={exclude} onChange={setExclude}>
                Exclude this project from future imports
              </Check>
            )}
          </>
        )}
      </Answer>
    </Dialog>
  );
}
