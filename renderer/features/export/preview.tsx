import type { ExportPreview } from '../../../contract/operations/export.ts';
import type { Query } from '../../client/use-query.ts';
import { Marked } from '../../ui/marked.tsx';
import { Answer } from '../../ui/states.tsx';

export function Preview({ query, isOne }: { query: Query<ExportPreview>; isOne: boolean }) {
  return (
    <section className="export-preview stack tight" aria-label="Preview" aria-busy={!query.isCurrent}>
      <Answer query={query}>
        {({ text, isWhole }) => (
          <>
            {text.startsWith('<!doctype') ? (
              <iframe title="The page" sandbox="" srcDoc={text} />
            ) : (
              <pre tabIndex={0}>
                <Marked text={text} terms={['[REDACTED]']} />
              </pre>
            )}
            {(!isWhole || !isOne) && (
              <span className="muted small">
                {isOne ? 'This is the start of it.' : 'This is the first session. Each gets a file, with an index.'}
              </span>
            )}
          </>
        )}
      </Answer>
    </section>
  );
}
