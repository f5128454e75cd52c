import './forks.css';
import type { KeyboardEvent, ReactNode } from 'react';
import { ancestorsOf } from '../../../contract/ancestors.ts';
import type { FamilyMember } from '../../../contract/views/forks.ts';
import { count } from '../../../contract/words.ts';
import { hasModifier, stepOf } from '../../ui/list-step.ts';
import { useLive } from '../continue/store.ts';

const ROW_HEIGHT = 42;
const TRACK_OFFSET = 32;

function describe({ link, from, to }: FamilyMember): string {
  const words = {
    root: count(to, 'turn'),
    fork: `+${count(to - from, 'turn')}`,
    clear: 'cleared',
    fresh: 'fresh start',
    rewound: `rewound at ${from}`,
    split: `second terminal at ${from}`,
  };
  return words[link];
}

/** A comparison hides the session list, so a fork on neither side has only this to say that it is waiting. */
function MemberState({ member }: { member: FamilyMember }) {
  const isWaiting = useLive(({ states }) => Boolean(states.get(member.session)?.requests.length));
  if (isWaiting && member.row === null) return <span className="warn changes">Needs you</span>;
  return <span className="muted changes">{describe(member)}</span>;
}

interface FamilyGraphProps {
  members: FamilyMember[];
  /** The class that colours a session. */
  sideOf: (session: number) => 'a' | 'b' | '';
  onChoose: (member: FamilyMember) => void;
  action?: (member: FamilyMember) => ReactNode;
}

/** Turns run from left to right. Each member is a track that leaves its parent's at the turn where they part. */
export function FamilyGraph({ members, sideOf, onChoose, action }: FamilyGraphProps) {
  const last = Math.max(1, ...members.map(({ to }) => to));
  const x = (turn: number): string => `${3 + (94 * turn) / last}%`;
  const y = (index: number): number => index * ROW_HEIGHT + TRACK_OFFSET;
  const side = ({ session, row }: FamilyMember): string => (row === null ? sideOf(session) : '');

  function handleKey(event: KeyboardEvent<HTMLElement>): void {
    const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('.member-name')];
    const at = rows.findIndex((row) => row === event.target);
    if (at === -1 || hasModifier(event)) return;
    const jumps: Record<string, number> = { Home: 0, End: rows.length - 1, ArrowLeft: members[at]?.parent ?? at };
    const next = jumps[event.key] ?? at + stepOf(event.key);
    if (next === at) return;
    event.preventDefault();
    rows[next]?.focus();
  }

  return (
    <div className="family" onKeyDown={handleKey}>
      <svg aria-hidden height={members.length * ROW_HEIGHT}>
        {members.map((member, index) => (
          <g key={index} className={`${member.link} ${side(member)}`}>
            {member.parent !== null && (
              <line className="drop" x1={x(member.from)} x2={x(member.from)} y1={y(member.parent)} y2={y(index)} />
            )}
            <line x1={x(member.from)} x2={x(member.to)} y1={y(index)} y2={y(index)} />
            <circle cx={x(member.to)} cy={y(index)} r={3.5} />
          </g>
        ))}
      </svg>
      <ul className="plain-list" aria-label="Family">
        {members.map((member, index) => (
          <li
            key={index}
            className={`member ${side(member)}`}
            style={{ height: ROW_HEIGHT }}
            aria-level={ancestorsOf(member, ({ parent }) => members[parent ?? -1]).length}
          >
            <button
              type="button"
              className="member-name line"
              aria-current={side(member) !== ''}
              title={member.title}
              onClick={() => onChoose(member)}
            >
              <span className="clip">{member.title}</span>
              <MemberState member={member} />
            </button>
            {member.row === null && action?.(member)}
          </li>
        ))}
      </ul>
    </div>
  );
}
