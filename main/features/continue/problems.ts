import type { SDKAssistantMessageError, SDKResultMessage } from '@anthropic-ai/claude-agent-sdk';
import type { Problem } from '../../../contract/views/continue.ts';

/** What went wrong in a turn, with the next step; null if nothing did. An interruption is no fault. */
export function faultOf(result: SDKResultMessage, apiError: SDKAssistantMessageError | undefined): Problem | null {
  if (!result.is_error || result.terminal_reason?.startsWith('aborted')) return null;
  if (result.subtype === 'error_max_turns')
    return { code: 'turn-limit', message: 'Claude stopped at the turn limit that you set.' };
  if (result.subtype === 'error_max_budget_usd')
    return { code: 'budget-limit', message: 'Claude stopped at the budget that you set.' };
  const said = result.subtype === 'success' ? result.result : result.errors.join(' ');
  if (apiError === 'authentication_failed' || apiError === 'oauth_org_not_allowed') {
    return {
      code: 'sign-in',
      message: `Claude Code is not signed in, or its key was refused. Sign in from a terminal, then send again. It said: ${said}`,
    };
  }
  if (apiError === 'rate_limit')
    return {
      code: 'rate-limit',
      message: `You have reached a rate limit. Wait for it to reset, then send again. It said: ${said}`,
    };
  return { code: 'failed', message: `The turn failed. Send again, or try it in a terminal. Claude Code said: ${said}` };
}

export function crashFault(cause: string): Problem {
  return {
    code: 'failed',
    message: `Claude Code stopped unexpectedly. Send again, or try it in a terminal. ${cause}`.trim(),
  };
}
