import './forks.css';
import type { KeyboardEvent, ReactNode } from 'react';
import { ancestorsOf } from '../../../contract/ancestors.ts';
import type { FamilyMember } from '../../../contract/views/forks.ts';
import { count } from '../../../contract/words.ts';

const ROW_HEIGHT = 42;
const TRACK_OFFSET = 32;
const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, Home: -Infinity, End: Infinity };

function describe({ link, from, to }: FamilyMember): string {
  const words = {
    root: count(to, 'turn'),
    fork: `turn ${from}, +${to - from}`,
    clear: 'cleared',
    fresh: 'fresh start',
    rewound: `rewound at ${from}`,
    split: `second terminal at ${from}`,
  };
  return words[link];
}

interface FamilyGraphProps {
  members: FamilyMember[];
  /** The class that colours a session: `a`, `b` or none. */
  sideOf: (session: number) => string;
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
    const step = STEPS[event.key];
    if (at === -1 || (step === undefined && event.key !== 'ArrowLeft')) return;
    event.preventDefault();
    rows[step === undefined ? (members[at]?.parent ?? at) : Math.max(0, Math.min(rows.length - 1, at + step))]?.focus();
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
              <span className="muted changes">{describe(member)}</span>
            </button>
            {member.row === null && action?.(member)}
          </li>
        ))}
      </ul>
    </div>
  );
}
