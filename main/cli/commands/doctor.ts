import type { Command } from '../command.ts';

export const doctorCommand: Command = {
  usage: '',
  summary: 'Check the library, the stores and Claude Code',
  operands: [0, 0],
  async run({ call }) {
    const { problems } = (await call('import.overview', {})).status;
    const checks = [
      ...(await call('settings.diagnose', {})),
      ...problems.map((detail) => ({ subject: 'Import', ok: false, detail })),
    ];
    const ok = checks.every((check) => check.ok);
    const text = (): string =>
      checks.map((check) => `${check.ok ? 'ok   ' : 'FAULT'}  ${check.subject.padEnd(12)} ${check.detail}`).join('\n');
    return { json: { ok, checks }, text, exitCode: ok ? 0 : 1 };
  },
};
