import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { projectRoot } from '../../build/runtime.js';

/** A throwaway machine: a home, a store, a library and a project, with an environment built from nothing. */
export interface Scratch {
  root: string;
  home: string;
  store: string;
  project: string;
  env: Record<string, string>;
  /** Writes a file of the project, and returns its path. */
  write(path: string, content: string | Buffer): string;
  remove(): void;
}

/** Holds the CLI that the Agent SDK installs. It comes first on every scratch PATH, so tests never run any other. */
export const CLAUDE_FOLDER = join(
  projectRoot,
  `node_modules/@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}`,
);
const SYSTEM_PATH = process.platform === 'win32' ? `${process.env.SystemRoot}\\System32` : '/usr/bin:/bin';

export function createScratch(projectName = 'shop'): Scratch {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'reprise-')));
  const home = join(root, 'home');
  const store = join(home, 'store');
  const project = join(home, projectName);
  const temporary = join(root, 'tmp');
  for (const folder of [project, temporary]) mkdirSync(folder, { recursive: true });
  return {
    root,
    home,
    store,
    project,
    env: {
      PATH: CLAUDE_FOLDER + delimiter + SYSTEM_PATH,
      HOME: home,
      USERPROFILE: home,
      TMPDIR: temporary,
      LANG: 'C.UTF-8',
      CLAUDE_CONFIG_DIR: store,
      REPRISE_HOME: join(home, 'reprise'),
    },
    write: (path, content) => writeFile(join(project, path), content),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}

export function writeFile(path: string, content: string | Buffer): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
