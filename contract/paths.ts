// Paths in transcripts come from any system, so these take either kind of slash.

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** The part of `path` below `folder`, with forward slashes: empty for the folder itself, and null outside it. */
export function pathUnder(folder: string, path: string): string | null {
  const base = `${folder.replaceAll('\\', '/').replace(/\/$/, '')}/`;
  const whole = path.replaceAll('\\', '/');
  return `${whole}/`.startsWith(base) ? whole.slice(base.length) : null;
}

/** The worktree under `.claude/worktrees` that a path is in, and the repository that holds it. */
export function claudeWorktreeOf(path: string): { worktree: string; repository: string } | null {
  const [worktree, repository] = /^(.+?)[\\/]\.claude[\\/]worktrees[\\/][^\\/]+/.exec(path) ?? [];
  return worktree && repository ? { worktree, repository } : null;
}
