import type { Hit } from '../../../contract/operations/search.ts';
import { baseName } from '../../../contract/paths.ts';
import type { Session } from '../../../contract/views/session.ts';
import { shortPath, timeAgo } from '../../ui/format.ts';
import { keepInView } from '../../ui/keep-in-view.ts';
import { Marked } from '../../ui/marked.tsx';
import { Path } from '../../ui/path.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { openHit } from './store.ts';

const SOURCE_LABELS: Partial<Record<Hit['source'], string>> = { prompt: 'Prompt', reply: 'Reply', tool: 'Tool' };
/** A letter or two occur all over a text, and marking each makes the results slow to draw and hard to read. */
const MOST_MARKS = 4;

interface HitRowProps {
  hit: Hit;
  session: Session;
  terms: string[];
  isSelected: boolean;
}

export function HitRow({ hit, session, terms, isSelected }: HitRowProps) {
  const { touch } = hit;
  const facts = [
    touch ? (touch.edited ? 'Edited' : 'Read') : SOURCE_LABELS[hit.source],
    timeAgo(hit.time),
    baseName(session.cwd ?? ''),
    session.archived && 'Archived',
    !session.inStore && 'Only in library',
  ];
  return (
    <div
      id={`hit-${hit.session}`}
      ref={isSelected ? keepInView : undefined}
      className="list-row"
      role="option"
      aria-selected={isSelected}
      onClick={() => attempt(openHit(hit, terms))}
    >
      <div className="row-title clip">
        <Marked text={session.title} terms={terms} most={MOST_MARKS} />
      </div>
      {touch ? (
        <div className="line muted">
          <Path title={touch.path}>{shortPath(touch.path, session.cwd)}</Path>
        </div>
      ) : (
        <div className="snippet muted">
          <Marked
            text={hit.snippet === session.title ? (session.lastPrompt ?? '') : hit.snippet}
            terms={terms}
            most={MOST_MARKS}
          />
        </div>
      )}
      <div className="row-facts">
        {facts.filter(Boolean).map((fact, index) => (
          <span key={index} className="clip">
            {fact}
          </span>
        ))}
      </div>
    </div>
  );
}
