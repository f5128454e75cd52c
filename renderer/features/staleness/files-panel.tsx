import { adviceSentence } from '../../../contract/advice.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { SeenFile } from '../../../contract/views/staleness.ts';
import { count } from '../../../contract/words.ts';
import { useQuery } from '../../client/use-query.ts';
import { Disclosure } from '../../ui/disclosure.tsx';
import { timeAgo } from '../../ui/format.ts';
import { Answer } from '../../ui/states.tsx';
import { Drift } from './drift.tsx';
import { FileList, QuietFiles } from './file-list.tsx';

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
