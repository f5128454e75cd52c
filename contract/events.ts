import type { CommandId } from './commands.ts';
import type { Hit } from './operations/search.ts';
import type { Draft, LiveState } from './views/continue.ts';
import type { ImportStatus } from './views/import.ts';
import type { Session } from './views/session.ts';

export type EngineEvent =
  /** Chosen in the native menu. */
  | { type: 'desktop.command'; command: CommandId }
  /** A notification was clicked. */
  | { type: 'desktop.open'; session: number }
  | { type: 'continue.state'; live: LiveState }
  /** What was typed and never answered. It has been put back at the start of the saved draft. */
  | { type: 'continue.returned'; session: number; draft: Draft }
  /** More text of the row that is streaming. */
  | { type: 'continue.text'; session: number; row: string; text: string }
  /** A file that the watched session saw may have changed. */
  | { type: 'staleness.changed'; session: number }
  /** From 0 to 1. */
  | { type: 'export.progress'; done: number }
  /** A file was dropped on the window. */
  | { type: 'import.dropped'; sessions: number[]; error: string | null }
  | { type: 'import.status'; status: ImportStatus }
  /** What a slow search has found so far. */
  | { type: 'search.progress'; channel: string; text: string; terms: string[]; hits: Hit[] }
  /** New sessions, and those whose row or transcript changed. */
  | { type: 'sessions.changed'; sessions: Session[]; removed: number[] };

export type EventOf<Type extends EngineEvent['type']> = Extract<EngineEvent, { type: Type }>;
