import type { Row } from './conversation.ts';

export type Sides<Value> = [left: Value, right: Value];

export interface FamilyMember {
  /** For a branch inside a file, the session that holds it. */
  session: number;
  title: string;
  /** Index of the member that it comes from. */
  parent: number | null;
  /** `rewound` and `split` are branches inside one file. */
  link: 'root' | 'fork' | 'clear' | 'fresh' | 'rewound' | 'split';
  /** The turns that it spans, counted from the family's first. */
  from: number;
  to: number;
  /** The row that opens a branch inside a file. */
  row: string | null;
}

/** What one side did after the fork. */
export interface Scorecard {
  turns: number;
  files: number;
  added: number;
  removed: number;
  tokens: number;
  /** From each prompt to the end of its turn, summed. */
  workingMs: number;
  failedTools: number;
  shellCommands: number;
  lastCommand: { command: string; exitCode: number | null } | null;
  /** Its files come from git, and so include what shell commands did. */
  hasWorktree: boolean;
  /** Files of the original folder that changed while it ran. */
  strayChanges: string[];
  /** Work in its worktree that keeping it does not commit. */
  leftOut: string[];
}

export interface Comparison {
  sharedTurns: number;
  scores: Sides<Scorecard>;
  /** For each row of aligned turns, whether the two sides differ. */
  differs: boolean[];
}

/** A run of words, marked if the other side lacks it. */
export type Segment = [text: string, differs: boolean];

/** `segments` is null where the other side's text is unrelated, or missing. */
export interface ComparedText {
  text: string;
  segments: Segment[] | null;
}

export interface TurnView {
  /** Null for the rest of a turn that the fork cut through. */
  prompt: ComparedText | null;
  /** What came between the prompt and the closing reply, up to a limit. */
  steps: Row[];
  toolCalls: number;
  editedFiles: number;
  reply: ComparedText | null;
}

export interface FileComparison {
  /** From the session's directory, where it is under that. */
  path: string;
  touched: Sides<boolean>;
  /** Both sides left it the same. */
  same: boolean;
}
