import { useState } from 'react';
import type { Input } from '../../../contract/operations.ts';
import type { FileComparison, Scorecard, Sides } from '../../../contract/views/forks.ts';
import { count } from '../../../contract/words.ts';
import { useQuery } from '../../client/use-query.ts';
import { Select } from '../../ui/button.tsx';
import { Diff } from '../../ui/code.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { Path } from '../../ui/path.tsx';
import { Answer } from '../../ui/states.tsx';

type Request = Input<'forks.fileDiff'>;

const BETWEEN = [
  ['sides', 'A against B'],
  ['base-left', 'A against the fork point'],
  ['base-right', 'B against the fork point'],
] as const;
const LAYOUTS = [
  ['split', 'Split'],
  ['unified', 'Unified'],
] as const;
const OPEN_AT_FIRST = 5;

const describe = ({ touched: [a, b], same }: FileComparison): string =>
  same ? 'the same on both' : a && b ? 'changed on both' : `changed on ${a ? 'A' : 'B'} only`;

export function CompareFiles({
  pair,
  scores,
  version,
}: {
  pair: Input<'forks.files'>;
  scores: Sides<Scorecard>;
  version: string;
}) {
  const files = useQuery('forks.files', pair, version);
  const [between, setBetween] = useState<Request['between']>('sides');
  const [layout, setLayout] = useState<'split' | 'unified'>('split');
  return (
    <div className="compare-panel compare-scroll stack" role="tabpanel" aria-label="Files" tabIndex={0}>
      <div className="line">
        <Select label="What to compare" value={between} options={BETWEEN} onChange={setBetween} />
        <Select label="Layout" value={layout} options={LAYOUTS} onChange={setLayout} />
      </div>
      {scores.map(
        ({ shellCommands, hasWorktree }, index) =>
          shellCommands > 0 &&
          !hasWorktree && (
            <p key={index} className="muted small">
              {'AB'[index]} ran {count(shellCommands, 'shell command')}. Its files are rebuilt from its transcript,
              which does not show what those changed.
            </p>
          ),
      )}
      <Answer query={files}>
        {(list) =>
          list.length === 0 ? (
            <p className="empty">Neither side changed a file after the fork.</p>
          ) : (
            list.map((file, index) => (
              <Disclosure
                key={file.path}
                startsOpen={index < OPEN_AT_FIRST}
                summary={
                  <>
                    <Path>{file.path}</Path>
                    <span className="muted changes">{describe(file)}</span>
                  </>
                }
              >
                <FileDiff
                  request={{ ...pair, path: file.path, between }}
                  split={layout === 'split'}
                  version={version}
                />
              </Disclosure>
            ))
          )
        }
      </Answer>
    </div>
  );
}

function FileDiff({ request, split, version }: { request: Request; split: boolean; version: string }) {
  return (
    <Answer query={useQuery('forks.fileDiff', request, version)}>
      {(hunks) =>
        hunks?.length ? (
          <Diff hunks={hunks} path={request.path} split={split} />
        ) : (
          <p className="muted">
            {hunks
              ? 'No difference.'
              : 'It is binary or not UTF-8, or the transcripts do not hold all of it. The edits are in the conversation.'}
          </p>
        )
      }
    </Answer>
  );
}
