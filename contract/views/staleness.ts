export type FileState = 'unchanged' | 'changed' | 'changed-elsewhere' | 'deleted' | 'moved' | 'unknown';
export type FileScope = 'context' | 'compacted' | 'subagent';
export type Advice = 'resume' | 'resume-with-notice' | 'start-fresh';

export interface SeenFile {
  /** Where it should be now. */
  path: string;
  state: FileState;
  scope: FileScope;
  /** Why a change to it raises no warning, although it is in context. */
  quiet: 'temporary' | 'reloaded' | null;
  /** Stale, in context and not quiet. */
  warns: boolean;
  /** Claude has been told of this very change. */
  announced: boolean;
  movedTo: string | null;
  /** The lines that changed, or why the state is unknown. */
  detail: string | null;
  lineChanges: { added: number; removed: number } | null;
  /** Keys of the rows whose content is outdated. */
  rows: string[];
}

export interface StalenessReport {
  directory: string | null;
  /** The whole directory is gone, so no file was checked. */
  directoryMissing: boolean;
  files: SeenFile[];
  advice: Advice;
  /** The part of the file content in context that is stale, from 0 to 1. */
  staleShare: number;
  notice: string | null;
  /** Results of searches and commands in context, which cannot be checked. */
  unchecked: { count: number; oldest: number } | null;
}

export interface GitDrift {
  branchThen: string | null;
  branchNow: string | null;
  /** Newest first, and at most 50. */
  commits: { hash: string; subject: string }[];
}
