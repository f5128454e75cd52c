import './file-list.css';
import { Maximize2 } from 'lucide-react';
import { useState } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import type { SeenFile } from '../../../contract/views/staleness.ts';
import { useQuery } from '../../client/use-query.ts';
import { IconButton, LinkButton } from '../../ui/button.tsx';
import { Diff, LineChanges } from '../../ui/code.tsx';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { shortPath } from '../../ui/format.ts';
import { Path } from '../../ui/path.tsx';
import { Answer } from '../../ui/states.tsx';

const FILES_SHOWN = 100;

export interface FileListProps {
  session: Session;
  version: unknown;
}

interface Files {
  files: SeenFile[];
  opensFirst?: boolean;
}

interface Paging {
  limit: number;
  showMore: () => void;
}

function usePaging(): Paging {
  const [limit, setLimit] = useState(FILES_SHOWN);
  return { limit, showMore: () => setLimit(limit + 10 * FILES_SHOWN) };
}

export function FileList(props: FileListProps & Files) {
  return <FirstFiles {...props} {...usePaging()} total={props.files.length} />;
}

/** Checked only when shown: a long session has seen thousands of files. */
export function QuietFiles({ scope, ...rest }: FileListProps & { scope: 'compacted' | 'subagent' }) {
  const paging = usePaging();
  const input = { session: rest.session.key, scope, limit: paging.limit };
  const query = useQuery('staleness.outsideContext', input, rest.version);
  return <Answer query={query}>{(found) => <FirstFiles {...rest} {...found} {...paging} />}</Answer>;
}

function FirstFiles(props: FileListProps & Files & Paging & { total: number }) {
  const { session, version, files, total, limit, showMore, opensFirst } = props;
  return (
    <div className="file-list">
      {files.length === 0 && <p className="muted small">None.</p>}
      {files.slice(0, limit).map((file, index) => {
        const { path, state, lineChanges, movedTo, detail } = file;
        const name = (
          <span className="grow line">
            <Path title={path}>{shortPath(path, session.cwd)}</Path>
          </span>
        );
        if (state === 'unchanged')
          return (
            <div key={path} className="line plain-file">
              {name}
            </div>
          );
        const label = lineChanges ? (
          <LineChanges {...lineChanges} />
        ) : (
          <span className={`changes ${state === 'deleted' ? 'bad' : 'muted'}`}>{state.replace('changed-', '')}</span>
        );
        const note = movedTo ? `Moved to ${shortPath(movedTo, session.cwd)}` : state === 'unknown' ? detail : null;
        return (
          <Disclosure
            key={path}
            startsOpen={opensFirst && index === 0 && state === 'changed'}
            summary={
              <>
                {name}
                {label}
              </>
            }
          >
            {note ? (
              <p className="muted small wrap">{note}</p>
            ) : (
              <FileDiff session={session} path={path} version={version} />
            )}
          </Disclosure>
        );
      })}
      {total > limit && <LinkButton onClick={showMore}>Show more of the {total.toLocaleString('en')}</LinkButton>}
    </div>
  );
}

function FileDiff({ session, path, version }: FileListProps & { path: string }) {
  const query = useQuery('staleness.diff', { session: session.key, path }, version);
  return (
    <Answer query={query}>
      {(hunks) =>
        hunks.length === 0 ? (
          <p className="muted small">The transcript does not hold the lines that differ.</p>
        ) : (
          <>
            <div className="line">
              <span className="grow muted small">What Claude saw → on disk now</span>
              <IconButton
                icon={Maximize2}
                label="Show at full width"
                onClick={() =>
                  openDialog(
                    <Dialog title={`${shortPath(path, session.cwd)}: what Claude saw → on disk now`} size="full">
                      <Diff hunks={hunks} path={path} split />
                    </Dialog>,
                  )
                }
              />
            </div>
            <Diff hunks={hunks} path={path} />
          </>
        )
      }
    </Answer>
  );
}
