import type { Command } from '../command.ts';

export const importCommand: Command = {
  usage: '',
  summary: 'Bring the library up to date with the store',
  operands: [0, 0],
  async run({ call }) {
    const totals = await call('import.totals', {});
    const { status } = await call('import.overview', {});
    return {
      json: totals,
      text: () => `The library holds ${totals.sessions} sessions, ${(totals.bytes / 1e6).toFixed(1)} MB in all.`,
      exitCode: status.problems.length > 0 ? 1 : 0,
    };
  },
};
