import type { Sides } from '../../../contract/views/forks.ts';
import type { Session } from '../../../contract/views/session.ts';
import { navigate } from '../../app/navigation.ts';
import { Answer } from '../../ui/states.tsx';
import { FamilyGraph } from './family-graph.tsx';
import { useFamily } from './use-family.ts';

const SIDES = ['a', 'b'] as const;
type Side = (typeof SIDES)[number];

/** The family of the sessions being compared, with a switch on each member that puts it on either side. */
export function SidePicker({ sessions }: { sessions: Sides<Session> }) {
  const [{ key: a }, { key: b }] = sessions;
  const sideOf = (session: number) => (session === a ? 'a' : session === b ? 'b' : '');

  function put(session: number, side: Side): void {
    // One that is already on the other side changes places with this one.
    navigate({ comparing: side === 'a' ? [session, session === b ? a : b] : [session === a ? b : a, session] });
  }

  return (
    <Answer query={useFamily(sessions)}>
      {(members) => (
        <FamilyGraph
          members={members}
          sideOf={sideOf}
          onChoose={({ session }) => sideOf(session) === '' && put(session, 'b')}
          action={({ session, title }) => (
            <div className="side-switch">
              {SIDES.map((side) => (
                <button
                  key={side}
                  type="button"
                  aria-label={`Put ${title} on side ${side.toUpperCase()}`}
                  title={`Put on side ${side.toUpperCase()}`}
                  aria-pressed={sideOf(session) === side}
                  onClick={() => put(session, side)}
                >
                  {side.toUpperCase()}
                </button>
              ))}
            </div>
          )}
        />
      )}
    </Answer>
  );
}
