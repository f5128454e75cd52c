import type { GitDrift } from '../../../contract/views/staleness.ts';
import { count } from '../../../contract/words.ts';
import { Disclosure } from '../../ui/disclosure.tsx';

const COMMITS_LISTED = 50;

/** What happened in the repository after the session's last message. */
export function Drift({ branchThen, branchNow, commits }: GitDrift) {
  const hasSwitched = branchThen !== null && branchNow !== null && branchThen !== branchNow && branchThen !== 'HEAD';
  const added =
    commits.length === COMMITS_LISTED ? `${COMMITS_LISTED} or more new commits` : count(commits.length, 'new commit');
  const where = branchNow ?? 'a detached head';
  return (
    <div className="stack tight">
      {hasSwitched && (
        <p className="wrap">
          The session was on <code>{branchThen}</code>. Its folder is now on <code>{branchNow}</code>.
        </p>
      )}
      {commits.length === 0 ? (
        <p className="muted">No new commits on {where}.</p>
      ) : (
        <Disclosure
          summary={
            <span className="muted clip">
              {added} on {where}
            </span>
          }
        >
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
