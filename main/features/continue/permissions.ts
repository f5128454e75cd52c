import type { PermissionResult, PermissionUpdate } from '@anthropic-ai/claude-agent-sdk';
import type { Input } from '../../../contract/operations.ts';
import type { PermissionRequest } from '../../../contract/views/continue.ts';
import { hunksOf } from '../../transcript/tools.ts';
import type { ToolAsker } from './start-cli.ts';

export type Answer = Omit<Input<'continue.answer'>, 'session'>;

export interface Permissions {
  asker: ToolAsker;
  answer(answer: Answer): void;
}

const WHERE = {
  session: 'for this session',
  cliArg: 'for this session',
  localSettings: 'in this project',
  projectSettings: 'for everyone in this project',
  userSettings: 'in every project',
};

/** Holds each tool call that needs the user until they answer. `onChange` gets those waiting, and any that is new. */
export function createPermissions(
  onChange: (waiting: PermissionRequest[], added?: PermissionRequest) => void,
): Permissions {
  const waiting = new Map<
    string,
    { request: PermissionRequest; suggestions: PermissionUpdate[]; resolve(result: PermissionResult): void }
  >();
  const requests = (): PermissionRequest[] => [...waiting.values()].map(({ request }) => request);

  function settle(id: string, result: PermissionResult): void {
    waiting.get(id)?.resolve(result);
    if (waiting.delete(id)) onChange(requests());
  }

  return {
    asker: {
      onToolRequestWithdrawn: (id) => settle(id, { behavior: 'deny', message: 'Interrupted.' }),
      onToolRequest({
        tool,
        input,
        toolUseID: id,
        suggestions: offered = [],
        suppressAlwaysAllowRule,
        decisionReason,
      }) {
        const suggestions = suppressAlwaysAllowRule ? [] : offered.filter((update) => describe(update) !== null);
        const hunks = hunksOf({ call: { kind: 'tool_use', toolUseId: id, name: tool, input }, result: null });
        const request = {
          id,
          tool,
          input,
          hunks,
          reason: decisionReason ?? null,
          suggestion: suggestions.map(describe).join(', and ') || null,
        };
        return new Promise((resolve) => {
          waiting.set(id, { request, suggestions, resolve });
          onChange(requests(), request);
        });
      },
    },
    answer({ request: id, decision, reason, answers, mode }) {
      const pending = waiting.get(id);
      if (pending === undefined) return;
      if (decision === 'deny')
        return settle(id, {
          behavior: 'deny',
          message: `The user doesn't want to proceed with this tool use.${reason ? ` They said: ${reason}` : ''}`,
        });
      const updatedPermissions: PermissionUpdate[] = mode
        ? [{ type: 'setMode', mode, destination: 'session' }]
        : decision === 'allow'
          ? []
          : pending.suggestions;
      settle(id, {
        behavior: 'allow',
        updatedInput: { ...pending.request.input, ...(answers && { answers }) },
        updatedPermissions,
      });
    },
  };
}

/** Null for a suggestion that is never offered: the user must be able to read all that they allow. */
function describe(update: PermissionUpdate): string | null {
  const where = WHERE[update.destination];
  if (update.type === 'addDirectories') return `allow access to ${update.directories.join(', ')} ${where}`;
  if (update.type === 'setMode') return update.mode === 'acceptEdits' ? `accept edits ${where}` : null;
  if (update.type !== 'addRules' || update.behavior !== 'allow') return null;
  return `allow ${update.rules.map(({ toolName, ruleContent }) => (ruleContent ? `${toolName}(${ruleContent})` : toolName)).join(', ')} ${where}`;
}
