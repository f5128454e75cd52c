import { toolLabel } from '../../../contract/tool-label.ts';
import type { Row } from '../../../contract/views/conversation.ts';
import { LineChanges } from '../../ui/code.tsx';
import { shortPath } from '../../ui/format.ts';
import { Path } from '../../ui/path.tsx';
import type { ThreadInfo } from './store.ts';

export type ToolRow = Extract<Row, { kind: 'tool' }>;

const CODE_SUMMARIES = new Set(['Bash', 'Grep', 'Glob']);

export function ToolSummary({ row, thread: { session, staleRows, isLive } }: { row: ToolRow; thread: ThreadInfo }) {
  const { name, summary, path, status, exitCode, lineChanges } = row;
  const Text = path !== null || CODE_SUMMARIES.has(name) ? 'code' : 'span';
  return (
    <>
      <span className="muted tool-name">{toolLabel(name)}</span>
      {summary === path ? (
        <Path title={path}>{shortPath(path, session.cwd)}</Path>
      ) : (
        <Text className="clip">{summary}</Text>
      )}
      {lineChanges && <LineChanges {...lineChanges} />}
      {exitCode !== null && <span className={`changes ${exitCode === 0 ? 'good' : 'bad'}`}>exit {exitCode}</span>}
      {status === 'failed' && exitCode === null && <span className="badge bad">failed</span>}
      {status === 'denied' && <span className="badge">denied</span>}
      {status === 'pending' && isLive && <span className="spinner" role="img" aria-label="Running" />}
      {(status === 'cut-off' || (status === 'pending' && !isLive)) && <span className="badge warn">cut off</span>}
      {staleRows.has(row.key) && <span className="badge warn">changed since</span>}
    </>
  );
}
