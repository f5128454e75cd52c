import '../../contract/styles/code.css';
import { type ReactNode, useMemo, useState } from 'react';
import { type DiffLine, numberLines } from '../../contract/diff-lines.ts';
import type { Token } from '../../contract/highlight.ts';
import type { Hunk } from '../../contract/views/conversation.ts';
import { count } from '../../contract/words.ts';
import { useHighlight } from './use-highlight.ts';

const FIRST_LINES = 200;
const MORE_LINES = 2000;
const MAX_LINE_LENGTH = 20_000;

/** Long texts are laid out a part at a time. */
export function useLimited<Line>(all: Line[]): [shown: Line[], more: ReactNode] {
  const [limit, setLimit] = useState(FIRST_LINES);
  const rest = all.length - limit;
  const more = rest > 0 && (
    <button type="button" className="code-more" onClick={() => setLimit(limit + MORE_LINES)}>
      Show {count(Math.min(rest, MORE_LINES), 'more line')}
      {rest > MORE_LINES && ` of ${rest.toLocaleString('en')}`}
    </button>
  );
  return [useMemo(() => all.slice(0, limit), [all, limit]), more];
}

/** A line that is too long to lay out counts as several. */
export function toLines(text: string): string[] {
  return text
    .replace(/\n$/, '')
    .split(/\r?\n/)
    .flatMap((line) => (line.length > MAX_LINE_LENGTH ? (line.match(/.{1,200}/gs) ?? []) : line));
}

function coloured(text: string, tokens: Token[] | undefined): ReactNode {
  return (
    tokens?.map(([part, color], index) => (
      <span key={index} style={{ color }}>
        {part}
      </span>
    )) ?? text
  );
}

/** `language` is a language's name or a file's path. With `startLine`, the lines are numbered. */
export function Code({ text, language = '', startLine }: { text: string; language?: string; startLine?: number }) {
  const [lines, more] = useLimited(useMemo(() => toLines(text), [text]));
  const tokens = useHighlight(lines.join('\n'), language);
  return (
    <div className="code">
      <pre>
        {lines.map((line, index) => (
          <div key={index} className="code-line" data-number={startLine === undefined ? undefined : startLine + index}>
            <span>{coloured(line, tokens?.[index])}</span>
          </div>
        ))}
      </pre>
      {more}
    </div>
  );
}

/** Pairs each run of removed lines with the added lines that follow it, as indexes. */
function sideBySide(lines: DiffLine[]): [left?: number, right?: number][] {
  const pairs: [number?, number?][] = [];
  let unpaired = 0;
  for (const [index, { look }] of lines.entries()) {
    const waiting = look === 'added' ? pairs[unpaired] : undefined;
    if (waiting) waiting[1] = index;
    else pairs.push([look === 'added' ? undefined : index, look === 'removed' ? undefined : index]);
    if (look !== 'removed') unpaired = waiting ? unpaired + 1 : pairs.length;
  }
  return pairs;
}

export function Diff({ hunks, path, split = false }: { hunks: Hunk[]; path: string; split?: boolean }) {
  const [lines, more] = useLimited(useMemo(() => numberLines(hunks), [hunks]));
  const tokens = useHighlight(lines.map(({ text }) => text).join('\n'), path);
  const draw = (index: number | undefined, side?: 'oldNumber' | 'newNumber'): ReactNode => {
    const line = lines[index ?? -1];
    if (!line) return <div className="code-line gap" />;
    return (
      <div
        key={`${index}${side}`}
        className={`code-line ${line.look}`}
        data-number={(side ? line[side] : (line.newNumber ?? line.oldNumber)) ?? ''}
      >
        <span className="code-mark">{line.sign}</span>
        <span>{coloured(line.text.slice(0, MAX_LINE_LENGTH), tokens?.[index ?? -1])}</span>
      </div>
    );
  };
  return (
    <div className="code">
      <pre>
        {split
          ? sideBySide(lines).map(([left, right], index) => (
              <div key={index} className="code-pair">
                {draw(left, 'oldNumber')}
                {draw(right, 'newNumber')}
              </div>
            ))
          : lines.map((_, index) => draw(index))}
      </pre>
      {more}
    </div>
  );
}

export function LineChanges({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="changes">
      <span className="good">+{added}</span> <span className="bad">−{removed}</span>
    </span>
  );
}
