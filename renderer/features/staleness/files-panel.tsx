import { Maximize2 } from 'lucide-react';
import { useState } from 'react';
import { adviceSentence } from '../../../contract/advice.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { GitDrift, SeenFile } from '../../../contract/views/staleness.ts';
import { count } from '../../../contract/words.ts';
import { useQuery } from '../../client/use-query.ts';
import { IconButton, LinkButton } from '../../ui/button.tsx';
import { Diff, LineChanges } from '../../ui/code.tsx';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { shortPath, timeAgo } from '../../ui/format.ts';
import { Answer } from '../../ui/states.tsx';

const FILES_SHOWN = 100;

/** A file goes in the first group that takes it. */
const GROUPS: [title: string, takes: (file: SeenFile) => boolean, startsOpen?: boolean][] = [
  ['Changed', ({ warns }) => warns, true],
  [
    'Changed outside the lines Claude read',
    ({ scope, state }) => scope === 'context' && state === 'changed-elsewhere',
    true,
  ],
  ['Could not be checked', ({ scope, state }) => scope === 'context' && state === 'unknown'],
  ['Unchanged', ({ scope, state }) => scope === 'context' && state === 'unchanged'],
  ['Reloaded by Claude Code', ({ scope, quiet }) => scope === 'context' && quiet === 'reloaded'],
  ['Temporary', ({ scope }) => scope === 'context'],
];
const QUIET_GROUPS = [
  ['Seen before the last compaction', 'compacted'],
  ['Seen only by subagents', 'subagent'],
] as const;

/** `version` changes whenever the files may have. */
export function FilesPanel({ session, version }: { session: Session; version: unknown }) {
  const query = useQuery('staleness.check', { session: session.key }, version);
  const drift = useQuery('staleness.drift', { session: session.key }, version).value;
  return (
    <Answer query={query}>
      {(report) => {
        if (report.directoryMissing) return <p className="muted wrap">{adviceSentence(report).join(' ')}</p>;
        const groups = Map.groupBy(report.files, (file) => GROUPS.find(([, takes]) => takes(file)));
        return (
          <>
            {!report.files.some(({ warns }) => warns) && <p>{adviceSentence(report)[0]}</p>}
            {drift && <Drift {...drift} />}
            <div className="stack tight">
              {GROUPS.map((group) => {
                const files = groups.get(group);
                return (
                  files && (
                    <Disclosure
                      key={group[0]}
                      startsOpen={group[2]}
                      summary={
                        <span className="caption">
                          {group[0]} ({files.length})
                        </span>
                      }
                    >
                      <FileList session={session} files={files} version={version} opensFirst={group === GROUPS[0]} />
                    </Disclosure>
                  )
                );
              })}
              {QUIET_GROUPS.map(([title, scope]) => (
                <Disclosure key={scope} summary={<span className="caption">{title}</span>}>
                  <QuietFiles session={session} scope={scope} version={version} />
                </Disclosure>
              ))}
            </div>
            {report.unchecked && (
              <p className="muted small">
                {count(report.unchecked.count, 'search or command result')} cannot be checked. The oldest dates from{' '}
                {timeAgo(report.unchecked.oldest)}.
              </p>
            )}
          </>
        );
      }}
    </Answer>
  );
}

function Drift({ branchThen, branchNow, commits }: GitDrift) {
  const hasSwitched = branchThen !== null && branchNow !== null && branchThen !== branchNow && branchThen !== 'HEAD';
  const since = `${commits.length === 50 ? '50 or more commits' : count(commits.length, 'commit')} on ${branchNow ?? 'a detached head'} since`;
  return (
    <div className="stack tight">
      {hasSwitched && (
        <p className="wrap">
          Then on <code>{branchThen}</code>, now on <code>{branchNow}</code>.
        </p>
      )}
      {commits.length === 0 ? (
        <p className="muted">No commits on {branchNow ?? 'this head'} since.</p>
      ) : (
        <Disclosure summary={<span className="muted clip">{since}</span>}>
          {commits.map(({ hash, subject }) => (
            <div key={hash} className="line small">
              <code className="muted">{hash}</code>
              <span className="clip" title={subject}>
                {subject}
              </span>
            </div>
          ))}
        </Disclosure>
      )}
    </div>
  );
}

interface FileListProps {
  session: Session;
  version: unknown;
}

/** Checked only when opened: a long session has seen thousands of files. */
function QuietFiles({ scope, ...rest }: FileListProps & { scope: SeenFile['scope'] }) {
  const query = useQuery('staleness.check', { session: rest.session.key, everything: true }, rest.version);
  return (
    <Answer query={query}>
      {({ files }) => <FileList {...rest} files={files.filter((file) => file.scope === scope)} />}
    </Answer>
  );
}

function FileList({
  session,
  files,
  version,
  opensFirst,
}: FileListProps & { files: SeenFile[]; opensFirst?: boolean }) {
  const [limit, setLimit] = useState(FILES_SHOWN);
  return (
    <div className="file-list">
      {files.length === 0 && <p className="muted small">None.</p>}
      {files.slice(0, limit).map((file, index) => {
        const { path, state, lineChanges, movedTo, detail } = file;
        const name = (
          <code className="grow clip" title={path}>
            {shortPath(path, session.cwd)}
          </code>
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
      {files.length > limit && (
        <LinkButton onClick={() => setLimit(limit + 10 * FILES_SHOWN)}>Show more of the {files.length}</LinkButton>
      )}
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
