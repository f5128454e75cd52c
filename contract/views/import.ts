export interface ImportStatus {
  /** `starting` lasts until the store has been listed once. */
  phase: 'starting' | 'importing' | 'idle';
  doneBytes: number;
  totalBytes: number;
  /** Files that could not be archived, each with its cause. */
  problems: string[];
}

export interface LibraryOverview {
  status: ImportStatus;
  stores: { id: number; path: string; exists: boolean }[];
  libraryPath: string;
  /** For showing paths from `~`. */
  userHome: string;
  isSample: boolean;
  /** The user has yet to be told what the library keeps. */
  isFirstRun: boolean;
  /** Transcript bytes kept, before compression. */
  keptBytes: number;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  cacheCreationInputTokens: number;
  cacheReadInputTokens: number;
}

export interface LibraryTotals {
  sessions: number;
  bytes: number;
  /** Null unless asked for, since it is added up from every message. */
  usage: Usage | null;
}
