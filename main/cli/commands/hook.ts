import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import type { Command } from '../command.ts';
import { write } from '../terminal.ts';

const PATIENCE_MS = 2000;

export const hookCommand: Command = {
  usage: '',
  summary: 'As a SessionStart hook, tell a resumed Claude which files changed',
  operands: [0, 0],
  async runBare() {
    const answer = async (): Promise<void> => {
      const { answerHook } = await import('../../features/staleness/hook.ts');
      const output = await answerHook(await text(process.stdin), process.env);
      if (output !== null) await write(process.stdout, `${output}\n`);
    };
    // Whatever goes wrong here, the session must start.
    await Promise.race([answer().catch(() => {}), setTimeout(PATIENCE_MS)]);
    return 0;
  },
};
