export type ItemKind =
  | 'prompt'
  | 'reply'
  | 'thinking'
  | 'tool_use'
  | 'tool_result'
  | 'command'
  | 'compaction'
  | 'notice';

/** One step of a conversation as plain text, with nothing cut short. */
export interface Item {
  kind: ItemKind;
  /** Null for a mid-turn prompt that the CLI recorded only in its queue. */
  uuid: string | null;
  text: string;
  toolUseId?: string;
}

export type ToolStatus = 'done' | 'failed' | 'denied' | 'pending' | 'cut-off';
export type NoticeTone = 'interruption' | 'api-error' | 'task' | 'info';

export type RowBody =
  /** `images` are `data:` URLs. `changedFiles` is a notice that Reprise sent along with the prompt. */
  | { kind: 'prompt'; text: string; images: string[]; midTurn: boolean; changedFiles: string | null }
  | { kind: 'reply'; text: string; interrupted: boolean }
  | { kind: 'thinking'; text: string; durationMs: number | null }
  | {
      kind: 'tool';
      toolUseId: string;
      /** Empty for a result whose call is missing. */
      name: string;
      /** One line: the path, command, pattern or description. */
      summary: string;
      path: string | null;
      /** `pending` is a call at the very end with no result: still running, or cut off if nothing is. */
      status: ToolStatus;
      exitCode: number | null;
      lineChanges: { added: number; removed: number } | null;
      /** Opens as a thread under this row's key. */
      hasSubagent: boolean;
    }
  /** A slash or `!` command, or what one printed (which may hold ANSI colours). */
  | { kind: 'command'; role: 'slash' | 'shell' | 'output'; text: string }
  | { kind: 'compaction'; text: string; automatic: boolean; tokensBefore: number | null; tokensAfter: number | null }
  | { kind: 'notice'; tone: NoticeTone; text: string }
  /** Turns that were rewound away. Opens as a thread under this row's key. */
  | { kind: 'rewound'; text: string; prompts: number };

export type Row = RowBody & {
  /** Stable while the session grows. */
  key: string;
  uuid: string | null;
  time: number | null;
  /** Whether a resume would send this to the model. */
  inContext: boolean;
};

export interface RowPage {
  /** Rows in the whole thread. */
  total: number;
  /** Index of `rows[0]`. */
  from: number;
  rows: Row[];
}

/** Part of a unified diff: each line starts with a space, `+` or `-`. */
export interface Hunk {
  oldStart: number;
  newStart: number;
  lines: string[];
}

export interface ToolDetail {
  name: string;
  input: Record<string, unknown>;
  /** What the tool returned; the whole of it where the CLI spilled it to a file. Null without a result. */
  output: string | null;
  /** The output was spilled to a file that the library never saw. */
  outputIncomplete: boolean;
  images: string[];
  /** The lines that a Read or Write held. */
  file: { path: string; content: string; startLine: number } | null;
  /** Unified-diff hunks of an edit or an overwrite. */
  hunks: Hunk[];
  /** The plan that was put forward for approval. */
  plan: string | null;
  /** The chosen answer for each question asked. */
  answers: Record<string, string>;
}
