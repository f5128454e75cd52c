import type { Command } from '../command.ts';
import { describeItems } from './show.ts';

export const diffCommand: Command = {
  usage: 'REF REF',
  summary: 'Compare two sessions: what they share, what each did after, and their files',
  operands: [2, 2],
  async run({ services, resolve, operands }) {
    const { align, both, splitItems } = await import('../../features/forks/compare.ts');
    const { compareFiles } = await import('../../features/forks/compare-files.ts');
    const { diffLines, FOR_DISPLAY, unifiedText } = await import('../../features/staleness/line-diff.ts');
    const [a, b] = [await resolve(operands[0]), await resolve(operands[1])];
    const alignment = await align(services, [a.key, b.key]);
    const items = splitItems(alignment);
    const files: { path: string; left: string | null; right: string | null }[] = [];
    for (const { absolutePath: path, read } of await compareFiles(services, alignment)) {
      const [left, right] = both((await read()).after, ({ text, isAbsent }) => (isAbsent ? null : text));
      files.push({ path, left, right });
    }
    const describeFile = ({ path, left, right }: (typeof files)[number]): string =>
      `--- A ${path}${left === null ? ' (absent or unknown)' : ''}\n+++ B ${path}${right === null ? ' (absent or unknown)' : ''}\n${unifiedText(diffLines(left ?? '', right ?? '', FOR_DISPLAY))}`;
    const text = (): string =>
      [
        `${items.shared.length} items are shared.`,
        `══ A: ${a.title}`,
        describeItems(items.left),
        `══ B: ${b.title}`,
        describeItems(items.right),
        ...files.map(describeFile),
      ]
        .filter(Boolean)
        .join('\n\n');
    return { json: { ...items, files }, text };
  },
};
