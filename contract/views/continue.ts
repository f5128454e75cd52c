import { z } from 'zod';
import type { Hunk, Row } from './conversation.ts';

/** Bypassing permissions is not among them, and cannot be asked for. */
export const permissionMode = z.enum(['default', 'acceptEdits', 'plan', 'auto', 'dontAsk']);
export type PermissionMode = z.infer<typeof permissionMode>;

export const draft = z.object({
  text: z.string(),
  images: z.array(
    z.string().regex(/^data:image\/(png|jpeg|gif|webp);base64,/, 'Images must be PNG, JPEG, GIF or WebP.'),
  ),
});
export type Draft = z.infer<typeof draft>;

/** Tell Claude which files changed: in the standard words, or in `text`, which the user edited `from` them. */
export const noticeChoice = z.object({ edited: z.object({ text: z.string(), from: z.string() }).optional() });
export type NoticeChoice = z.infer<typeof noticeChoice>;

export const launchPathKind = z.enum(['directories', 'mcpConfigs', 'pluginDirectories', 'settingsFiles']);
export type LaunchPathKind = z.infer<typeof launchPathKind>;

/** What the CLI forgets between launches. */
export interface LaunchOptions extends Partial<Record<LaunchPathKind, string[]>> {
  fallbackModel?: string;
  maxTurns?: number;
  maxBudgetUsd?: number;
}

/** Why a session cannot be continued here as things stand. */
export interface Blocker {
  code: 'sample' | 'running-elsewhere' | 'no-directory' | 'no-cli' | 'untrusted';
  message: string;
}

export interface Caution {
  code: 'cut-off' | 'background-work' | 'partial-context' | 'two-folders' | 'idle-and-large';
  message: string;
  /** For `partial-context`: the last message shown, which a branch can end at. */
  uuid?: string;
}

export interface Readiness {
  blocker: Blocker | null;
  cautions: Caution[];
  mode: PermissionMode;
  launch: LaunchOptions;
  /** The repository's main worktree, when the session's own directory is gone and that one is not. */
  mainWorktree: string | null;
}

export interface PermissionRequest {
  id: string;
  tool: string;
  input: Record<string, unknown>;
  /** What "allow as suggested" would allow from now on, in words. */
  suggestion: string | null;
  reason: string | null;
  hunks: Hunk[];
}

export interface Problem {
  code: 'sign-in' | 'rate-limit' | 'turn-limit' | 'budget-limit' | 'failed';
  message: string;
}

/** A session that Reprise is driving. */
export interface LiveState {
  session: number;
  phase: 'starting' | 'working' | 'compacting' | 'idle' | 'closed';
  /** The newest messages, which the transcript may not hold yet. */
  rows: Row[];
  queued: { id: string; text: string }[];
  requests: PermissionRequest[];
  /** Warnings and progress from the CLI. */
  notices: string[];
  problem: Problem | null;
  mode: PermissionMode;
  backgroundTasks: number;
}

export interface Choice {
  value: string;
  label: string;
}

export interface ContextReport {
  /** As the API counted them at the last reply. */
  tokens: number;
  /** The rest are estimates from the length of the text. */
  kinds: { label: string; tokens: number }[];
  largest: { key: string; label: string; tokens: number }[];
  /** API counts at the end of each turn; a long session is sampled. */
  turns: { turn: number; key: string; tokens: number }[];
}
