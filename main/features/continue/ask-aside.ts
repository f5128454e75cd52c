import { RepriseError } from '../../../contract/errors.ts';
import type { Services } from '../services.ts';
import { prepareLaunch } from './prepare-launch.ts';
import { startCli } from './start-cli.ts';

/** Asks Claude one thing on a fork that is never saved and can use no tool. The session itself is not written to. */
export async function askOnThrowawayFork(services: Services, key: number, question: string): Promise<string> {
  const launch = await prepareLaunch(services, key, ['running-elsewhere']);
  const refusal = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: 'Answer from the conversation alone.',
  } as const;
  const cli = await startCli(services, launch, question, {
    permissionMode: 'dontAsk',
    forkSession: true,
    persistSession: false,
    maxTurns: 3,
    hooks: { PreToolUse: [{ hooks: [() => Promise.resolve({ hookSpecificOutput: refusal })] }] },
  });
  services.onClose(() => cli.stop());
  try {
    for await (const message of cli.query) {
      if (message.type !== 'result') continue;
      if (message.subtype === 'success' && !message.is_error) return message.result;
      throw new RepriseError(
        'failed',
        `Claude could not write it: ${message.subtype === 'success' ? message.result : message.errors.join(' ')}`,
      );
    }
    throw new RepriseError('failed', `Claude Code stopped without an answer. ${cli.complaints()}`);
  } finally {
    await cli.stop();
  }
}
