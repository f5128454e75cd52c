import { resolve as resolvePath } from 'node:path';
import { adviceSentence } from '../../../contract/advice.ts';
import { RepriseError } from '../../../contract/errors.ts';
import type { StalenessReport } from '../../../contract/views/staleness.ts';
import { isDirectory } from '../../system/repository.ts';
import type { Command } from '../command.ts';

export const staleCommand: Command = {
  usage: 'REF [--dir DIR]',
  summary: 'Show which files changed since Claude saw them',
  operands: [1, 1],
  options: { dir: 'string' },
  async run({ services, resolve, operands: [ref], option }) {
    const { checkSession } = await import('../../features/staleness/check-session.ts');
    const directory = option('dir');
    if (directory !== undefined && !isDirectory(resolvePath(directory)))
      throw new RepriseError('bad-input', `${directory} is not a folder.`);
    const report = await checkSession(services, (await resolve(ref)).key, {
      everything: true,
      directory: directory === undefined ? undefined : resolvePath(directory),
    });
    const files = report.files.map(({ path, state, scope, movedTo }) => ({
      path,
      state,
      scope,
      movedTo: movedTo ?? undefined,
    }));
    return { json: { advice: report.advice, notice: report.notice, files }, text: () => describeStaleness(report) };
  },
};

export function describeStaleness(report: StalenessReport): string {
  const listed = report.directoryMissing ? [] : report.files.filter(({ state }) => state !== 'unchanged');
  const lines = listed.map(({ path, state, scope, quiet, movedTo, detail }) => {
    const notes = [movedTo && `to ${movedTo}`, detail, scope !== 'context' && scope, quiet].filter(Boolean);
    return `  ${state.padEnd(18)}${path}${notes.length > 0 ? `  (${notes.join('; ')})` : ''}`;
  });
  return [adviceSentence(report).join(' '), ...lines].join('\n');
}
