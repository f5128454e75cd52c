import { Circle, CircleCheck, CircleDot } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { listOf, textOf } from '../../../contract/tool-input.ts';
import type { ToolDetail } from '../../../contract/views/conversation.ts';
import { useQuery } from '../../client/use-query.ts';
import { Code, Diff } from '../../ui/code.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { Output } from '../../ui/output.tsx';
import { Answer } from '../../ui/states.tsx';
import type { ThreadInfo } from './store.ts';
import type { ToolRow } from './tool-summary.tsx';

/** Returns nothing where it has nothing better than the default. */
type ToolView = (detail: ToolDetail) => ReactNode;

const output = ({ output: text }: ToolDetail): ReactNode =>
  text ? <Output text={text} /> : text === '' && <span className="muted">No output.</span>;
const change: ToolView = ({ hunks, input }) =>
  hunks.length > 0 && <Diff hunks={hunks} path={textOf(input.file_path)} />;
const file: ToolView = (detail) =>
  detail.file && <Code text={detail.file.content} language={detail.file.path} startLine={detail.file.startLine} />;
const markdownCard = (text: string | null): ReactNode =>
  text && (
    <div className="card">
      <Markdown text={text} />
    </div>
  );
const prose: ToolView = (detail) => markdownCard(detail.output);

const command: ToolView = (detail) => (
  <>
    {typeof detail.input.description === 'string' && <span className="muted">{detail.input.description}</span>}
    <Code text={textOf(detail.input.command)} language="bash" />
    {output(detail)}
  </>
);

const search: ToolView = (detail) => (
  <>
    <span className="muted wrap">
      {Object.entries(detail.input)
        .map(([name, value]) => `${name}: ${textOf(value)}`)
        .join(' · ')}
    </span>
    {output(detail)}
  </>
);

const todos: ToolView = ({ input }) => (
  <ul className="card plain-list stack tight">
    {listOf(input.todos).map(({ content, status }, index) => {
      const Icon = status === 'completed' ? CircleCheck : status === 'in_progress' ? CircleDot : Circle;
      return (
        <li key={index} className={`line ${status === 'completed' ? 'muted' : ''}`}>
          <Icon
            className={status === 'completed' ? 'good' : ''}
            role="img"
            aria-hidden={false}
            aria-label={textOf(status).replace('_', ' ')}
          />
          {textOf(content)}
        </li>
      );
    })}
  </ul>
);

const questions: ToolView = ({ input, answers }) =>
  listOf(input.questions).map(({ question, options }, index) => (
    <div key={index} className="card stack tight">
      <strong>{textOf(question)}</strong>
      <span className="muted">
        {listOf(options)
          .map(({ label }) => textOf(label))
          .join(' · ')}
      </span>
      {Object.hasOwn(answers, textOf(question)) && (
        <span className="line">
          <CircleCheck className="good" />
          {answers[textOf(question)]}
        </span>
      )}
    </div>
  ));

const VIEWS = new Map<string, ToolView>([
  ['Read', (detail) => file(detail) ?? output(detail)],
  ['Write', (detail) => change(detail) || file(detail)],
  ['Edit', change],
  ['MultiEdit', change],
  ['NotebookEdit', ({ input }) => <Code text={textOf(input.new_source)} language="python" />],
  ['Bash', command],
  ['Grep', search],
  ['Glob', search],
  ['WebSearch', prose],
  ['WebFetch', prose],
  ['Agent', prose],
  ['Task', prose],
  ['TodoWrite', todos],
  ['ExitPlanMode', ({ plan }) => markdownCard(plan)],
  ['AskUserQuestion', questions],
]);

const anyTool: ToolView = (detail) => (
  <>
    <dl className="facts small">
      {Object.entries(detail.input).map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>
            {textOf(value).includes('\n') || textOf(value).length > 500 ? (
              <Code text={textOf(value)} language={typeof value === 'string' ? '' : 'json'} />
            ) : (
              textOf(value)
            )}
          </dd>
        </Fragment>
      ))}
    </dl>
    {output(detail)}
  </>
);

/** A call, and its result if it has one, in the view made for its tool. */
export function ToolBody({ detail }: { detail: ToolDetail }) {
  return VIEWS.get(detail.name)?.(detail) || anyTool(detail);
}

export function ToolDetailView({ row, thread: { session, within } }: { row: ToolRow; thread: ThreadInfo }) {
  const query = useQuery('reader.tool', { session: session.key, within, key: row.key }, row.status);
  // What a command printed is the same kind of thing whether or not it failed.
  const isRefusal = row.status !== 'done' && row.exitCode === null;
  return (
    <Answer query={query}>
      {(detail) => (
        <div className="stack tight">
          {detail.images.length === 0 || detail.output ? (
            <ToolBody detail={isRefusal ? { ...detail, output: null } : detail} />
          ) : null}
          <Images urls={detail.images} />
          {isRefusal && detail.output && (
            <p className="fault">{detail.output.replaceAll(/<\/?tool_use_error>/g, '').slice(0, 5000)}</p>
          )}
          {detail.outputIncomplete && (
            <span className="muted small">The rest of this output was swept before Reprise saw it.</span>
          )}
        </div>
      )}
    </Answer>
  );
}

export function Images({ urls }: { urls: string[] }) {
  return (
    urls.length > 0 && (
      <div className="images">
        {urls.map((url, index) => (
          <img key={index} src={url} alt={`Attachment ${index + 1}`} />
        ))}
      </div>
    )
  );
}
