import type { TranscriptBuilder } from '../../transcript/builder.ts';

/** What the sample's stories are written with. Paths are from its home folder. */
export interface Stage {
  /** Returns the absolute path. */
  file(path: string, content: string): string;
  session(
    project: string,
    gitBranch: string,
    hoursAgo: number,
    agent?: { id: string; of: TranscriptBuilder },
  ): TranscriptBuilder;
}
