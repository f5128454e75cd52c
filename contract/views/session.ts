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
  cwd: string | null;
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
  parentId: string | null;
  damagedLines: number;
  model: string | null;
  permissionMode: string | null;
  /** Tokens in context at the last reply. */
  contextTokens: number;
  cliVersion: string | null;
  /** The one tag that the Agent SDK keeps in the transcript. */
  sdkTag: string | null;
}
