import { RepriseError } from '../../../contract/errors.ts';
import type { Services } from '../services.ts';
import { prepareLaunch } from './prepare-launch.ts';
import { startCli } from './start-cli.ts';

const REFUSAL = {
  hookEventName: 'PreToolUse',
  permissionDecision: 'deny',
  permissionDecisionReason: 'Answer from the conversation alone.',
} as const;

/** Asks Claude one thing on a fork that is never saved and can use no tool. The session itself is not written to. */
export async function askOnThrowawayFork(services: Services, key: number, question: string): Promise<string> {
  const launch = await prepareLaunch(services, key, ['running-elsewhere']);
  const answer = Promise.withResolvers<string>();
  const fail = (message: string): void => answer.reject(new RepriseError('failed', message));
  const cli = await startCli(services, launch, {
    options: { permissionMode: 'dontAsk', forkSession: true, persistSession: false, maxTurns: 3 },
    hookEvents: ['PreToolUse'],
    onHook: () => ({ hookSpecificOutput: REFUSAL }),
    onMessage(message) {
      if (message.type !== 'result') return;
      if (message.subtype !== 'success') fail(`Claude could not write it: ${message.errors.join(' ')}`);
      else if (message.is_error) fail(`Claude could not write it: ${message.result}`);
      else answer.resolve(message.result);
    },
    onExit: (cause) => fail(`Claude Code stopped without an answer. ${cli.complaints() || cause}`),
  });
  services.onClose(() => cli.stop());
  try {
    const [text] = await Promise.all([answer.promise, cli.controls.send(question)]);
    return text;
  } finally {
    await cli.stop();
  }
}
