import { cp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fieldsOf, type Git, gitFields, gitIn } from './git.ts';
import { inTemporaryFolder } from './temporary.ts';

/** Git for commands that read or write the working files, which would otherwise run the repository's filters. */
export async function gitWithoutFilters(directory: string, env: NodeJS.ProcessEnv, indexFile?: string): Promise<Git> {
  const names = await gitFields(
    gitIn(directory, env)('config', '--null', '--name-only', '--get-regexp', String.raw`^filter\.`),
  );
  return gitIn(
    directory,
    env,
    ['commit.gpgSign=false', ...names.map((name) => `${name}=${name.endsWith('.required') ? 'false' : ''}`)],
    indexFile,
  );
}

const inScratch = <Result>(work: (folder: string) => Promise<Result>): Promise<Result> =>
  inTemporaryFolder(join(tmpdir(), 'reprise-'), work);

/** The git tree of a worktree's files as they are now, untracked ones too. Its own index is not touched. */
export function snapshot(worktree: string, env: NodeJS.ProcessEnv): Promise<string> {
  return inScratch(async (folder) => {
    const index = join(folder, 'index');
    const own = resolve(worktree, (await gitIn(worktree, env)('rev-parse', '--git-path', 'index')).trim());
    // Starting from its index spares hashing the files that have not changed. Git trusts them by the index's own time.
    await cp(own, index, { preserveTimestamps: true }).catch(() => {});
    const git = await gitWithoutFilters(worktree, env, index);
    await git('add', '--all');
    return (await git('write-tree')).trim();
  });
}

export async function pathsBetween(git: Git, from: string, to: string): Promise<string[]> {
  return fieldsOf(await git('diff-tree', '-r', '--name-only', '--no-renames', '-z', from, to));
}

export function stagePaths(git: Git, paths: string[]): Promise<string> {
  return inScratch(async (folder) => {
    await writeFile(join(folder, 'paths'), paths.join('\0'));
    return git(
      '--literal-pathspecs',
      'add',
      '--all',
      `--pathspec-from-file=${join(folder, 'paths')}`,
      '--pathspec-file-nul',
    );
  });
}
