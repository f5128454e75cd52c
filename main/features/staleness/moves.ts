import { basename, join } from 'node:path';
import { commitsGainedSince, type Git, gitFields } from '../../system/git.ts';
import { lookAt } from './disk.ts';
import type { Picture } from './picture.ts';
import { judge } from './verdict.ts';

const MAX_UNTRACKED_READS = 200;
const RENAMES = [
  '--find-renames',
  '--diff-filter=R',
  '--name-status',
  '--no-ext-diff',
  '--no-textconv',
  '--format=',
  '-z',
];

/** Where files that are gone have moved to, going by git's commits, its index, and untracked files with the same content. */
export async function findMoves(
  git: Git,
  root: string,
  gone: Map<string, () => Picture>,
  since: number,
): Promise<Map<string, string>> {
  const gained = await commitsGainedSince(git, since);
  const [committed, staged, untracked] = await Promise.all([
    gitFields(git('log', '--reverse', '--max-count=500', ...RENAMES, ...gained)),
    gitFields(git('diff', '--cached', ...RENAMES)),
    gitFields(git('ls-files', '--others', '--exclude-standard', '--full-name', '-z')),
  ]);
  const renames = [...committed, ...staged];
  const moves = new Map<string, string>();
  let reads = 0;
  for (const [path, picture] of gone) {
    let target = path;
    for (let at = 0; at < renames.length; at += 3)
      if (join(root, renames[at + 1] ?? '') === target) target = join(root, renames[at + 2] ?? '');
    const size = (): number => Buffer.byteLength(picture().content ?? '');
    const isSameFile = (candidate: string): boolean => {
      const disk = lookAt(candidate);
      if (disk.kind !== 'file' || disk.size === 0 || (basename(candidate) !== basename(path) && disk.size !== size()))
        return false;
      try {
        return reads++ < MAX_UNTRACKED_READS && judge(picture(), disk.read()).state === 'unchanged';
      } catch {
        return false;
      }
    };
    const found =
      lookAt(target).kind === 'file'
        ? target
        : untracked
            .slice(0, 1000)
            .map((each) => join(root, each))
            .find(isSameFile);
    if (found) moves.set(path, found);
  }
  return moves;
}
