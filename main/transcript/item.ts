import type { NoticeTone } from '../../contract/views/conversation.ts';
import type { JsonObject } from './json.ts';

/** One thing that a transcript line says. A line can hold several, or none. */
export type LineItem =
  | { kind: 'prompt'; text: string; images: string[]; midTurn: boolean; changedFiles: string | null }
  | { kind: 'reply'; text: string; interrupted: boolean }
  | { kind: 'thinking'; text: string; durationMs: number | null }
  | { kind: 'tool_use'; toolUseId: string; name: string; input: JsonObject }
  /** `detail` is the CLI's structured copy (`toolUseResult`), which not every line has. */
  | { kind: 'tool_result'; toolUseId: string; text: string; images: string[]; isError: boolean; detail: unknown }
  | { kind: 'command'; text: string }
  | { kind: 'compaction'; text: string }
  /** `resent` is false for what the CLI shows but never gives the model. */
  | { kind: 'notice'; tone: NoticeTone; text: string; resent: boolean }
  /** Text that the CLI gave the model and did not show. */
  | { kind: 'injected'; text: string };
