import './context-panel.css';
import type { Session } from '../../../contract/views/session.ts';
import { showPanel } from '../../app/navigation.ts';
import { useQuery } from '../../client/use-query.ts';
import { tokens } from '../../ui/format.ts';
import { Answer } from '../../ui/states.tsx';
import { revealRow } from '../reader/store.ts';

/** The transcript does not record the model's window, so the smaller one is assumed until it is exceeded. */
const windowOf = ({ contextTokens, model }: Session): number =>
  contextTokens > 200_000 || model?.includes('[1m]') ? 1_000_000 : 200_000;

export function ContextMeter({ session }: { session: Session }) {
  if (session.contextTokens === 0) return null;
  return (
    <button type="button" className="meter" title="Show what takes the space" onClick={() => showPanel('context')}>
      <progress aria-hidden value={session.contextTokens} max={windowOf(session)} />
      {tokens(session.contextTokens)} tokens
    </button>
  );
}

export function ContextPanel({ session }: { session: Session }) {
  const query = useQuery('continue.context', { session: session.key }, session);
  return (
    <Answer query={query}>
      {({ tokens: total, kinds, largest, turns }) => {
        const peak = Math.max(1, ...turns.map((turn) => turn.tokens));
        if (kinds.length === 0) return <p className="muted">Nothing is in context yet.</p>;
        return (
          <>
            <p>
              <strong>{total.toLocaleString('en')} tokens</strong>{' '}
              <span className="muted">at the last reply or compaction, of an assumed {tokens(windowOf(session))}.</span>
            </p>
            <section className="stack">
              <h2 className="caption">By kind (estimated)</h2>
              {kinds.map((kind) => (
                <div key={kind.label} className="share-row">
                  <span className="clip">{kind.label}</span>
                  <span className="muted changes">≈ {tokens(kind.tokens)}</span>
                  <progress aria-hidden value={kind.tokens} max={Math.max(total, kind.tokens)} />
                </div>
              ))}
            </section>
            <section>
              <h2 className="caption">Largest items (estimated)</h2>
              {largest.map((item) => (
                <button
                  key={item.key}
                  type="button"
                  className="panel-row line"
                  onClick={() => revealRow(session.key, [item.key])}
                >
                  <span className="grow clip">{item.label}</span>
                  <span className="muted changes">≈ {tokens(item.tokens)}</span>
                </button>
              ))}
            </section>
            {turns.length > 0 && (
              <section className="stack tight">
                <h2 className="caption">Over the turns</h2>
                <div
                  className="chart"
                  role="img"
                  aria-label={`Tokens by turn, from ${turns[0]?.tokens} to ${turns.at(-1)?.tokens}`}
                >
                  {turns.map((turn) => (
                    <div
                      key={turn.key}
                      title={`Turn ${turn.turn}: ${tokens(turn.tokens)}`}
                      style={{ height: `${(100 * turn.tokens) / peak}%` }}
                      onClick={() => revealRow(session.key, [turn.key])}
                    />
                  ))}
                </div>
                <span className="muted small">
                  Turns {turns[0]?.turn} to {turns.at(-1)?.turn}; the peak is {tokens(peak)}.
                </span>
              </section>
            )}
          </>
        );
      }}
    </Answer>
  );
}
