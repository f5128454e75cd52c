import { count } from '../../../contract/words.ts';
import { type Command, UsageError } from '../command.ts';

export const importCommand: Command = {
  usage: '[FILE.jsonl or BUNDLE] [--dir DIR]',
  summary: 'Bring the library up to date, and take in a file; --dir says where its project is here',
  operands: [0, 1],
  options: { dir: 'string' },
  async run({ call, services, operands: [file], flag, option }) {
    if (file === undefined && option('dir') !== undefined) throw new UsageError('--dir goes with a file to import.');
    if (file !== undefined)
      await (await import('../../features/import/import-file.ts')).importFile(services, file, option('dir'));
    const totals = await call('import.totals', { withUsage: flag('json') });
    const { status } = await call('import.overview', {});
    return {
      json: totals,
      text: () =>
        `The library holds ${count(totals.sessions, 'session')}, ${(totals.bytes / 1e6).toFixed(1)} MB in all.`,
      exitCode: status.problems.length > 0 ? 1 : 0,
    };
  },
};
