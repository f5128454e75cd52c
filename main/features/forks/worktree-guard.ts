import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { HookInput, HookJSONOutput } from '@anthropic-ai/claude-agent-sdk';
import { pathUnder } from '../../../contract/paths.ts';
import type { ForkWorktree } from '../../library/annotations.ts';
import { asObject, asString } from '../../transcript/json.ts';
import { EDITING_TOOLS } from '../../transcript/tools.ts';

/** The history holds absolute paths into the original folder, so Claude has to be told. */
export function describeWorktree({ path, original }: ForkWorktree): string {
  return `<system-reminder>\nYou now work in ${path}, a git worktree copied from ${original}. Paths earlier in this conversation name the original: use the same paths under ${path} instead, and change nothing in ${original}.\n</system-reminder>`;
}

function realLocation(path: string): string {
  return existsSync(path)
    ? realpathSync.native(path)
    : path === dirname(path)
      ? path
      : join(realLocation(dirname(path)), basename(path));
}

/** A hook, because the permission callback never sees a call that the settings allow. */
export function guardOriginal({ path, original }: ForkWorktree, event: HookInput): HookJSONOutput {
  if (event.hook_event_name !== 'PreToolUse' || !EDITING_TOOLS.has(event.tool_name)) return {};
  const input = asObject(event.tool_input);
  const target = realLocation(resolve(event.cwd, asString(input.file_path ?? input.notebook_path) ?? ''));
  const rest = pathUnder(path, target) === null ? pathUnder(realLocation(original), target) : null;
  if (rest === null) return {};
  const permissionDecisionReason = `That file is in the original folder, which this fork must leave alone. Use ${join(path, rest)} instead.`;
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason },
  };
}

/** The same guard for a terminal, as a rule that denies. There is none if it would also cover the worktree. */
export function originalDenyRule({ path, original }: ForkWorktree): string | null {
  if (pathUnder(original, path) !== null) return null;
  // The CLI writes C:\ as /c/. What is special in a rule or its pattern is matched as any one character.
  const pattern = original
    .replaceAll(sep, '/')
    .replace(/^(\w):/, (_, drive: string) => `/${drive.toLowerCase()}`)
    .replaceAll(/[()[\]*\\]/g, '?');
  return `Edit(/${pattern}/**)`;
}
