export type HiddenReason = 'programmatic' | 'loop' | 'commands-only';

/** A process outside Reprise that has the session open. */
export interface RunningProcess {
  pid: number;
  background: boolean;
  busy: boolean;
}

export interface Session {
  /** The library's own key: one id can sit in several stores. */
  key: number;
  id: string;
  store: number;
  title: string;
  /** Set by a person. */
  name: string | null;
  generatedTitle: string | null;
  lastPrompt: string | null;
  /** Where it continues: the user's relink, else what the transcript says. */
  cwd: string | null;
  addedDirectories: string[];
  pullRequests: string[];
  gitBranch: string | null;
  /** Milliseconds since 1970, from the messages. */
  createdAt: number;
  lastActivity: number;
  /** Size of the transcript, without sidecars. */
  bytes: number;
  hidden: HiddenReason | null;
  /** False when the library holds the only copy. */
  inStore: boolean;
  /** False while the row is only a preview of a file that is still being imported. */
  imported: boolean;
  running: RunningProcess | null;
  background: boolean;
  /** The session it was forked from, which may be gone. */
  parentId: string | null;
  /** How many prompts it shares with that parent. */
  forkTurn: number | null;
  /** The key of that parent's last shared row. */
  forkAt: string | null;
  /** The git branch of the worktree that Reprise made for it. */
  worktreeBranch: string | null;
  /** The session that was cleared, or summarised, to start this one. */
  follows: { id: string; how: 'clear' | 'fresh' } | null;
  /** False for one made in Reprise that has had no prompt, and so has no transcript. */
  started: boolean;
  /** Begun through the Agent SDK, so the CLI's picker leaves it out. */
  hiddenInPicker: boolean;
  /** Its transcript went before the CLI would have swept it, and the user has not said to keep it. */
  purged: boolean;
  pinned: boolean;
  archived: boolean;
  tags: string[];
  damagedLines: number;
  model: string | null;
  permissionMode: string | null;
  /** Tokens in context at the last reply. */
  contextTokens: number;
  cliVersion: string | null;
  /** The one tag that the Agent SDK keeps in the transcript. */
  sdkTag: string | null;
}
