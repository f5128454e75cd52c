import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { messageOf, RepriseError } from '../../contract/errors.ts';
import { userHome } from './locations.ts';
import { findProgram } from './programs.ts';
import { formatCommand, type ShellCommand } from './shell-words.ts';

/** Each terminal's name or program, and the arguments that come before the command it is to run. */
const TERMINALS: Partial<Record<NodeJS.Platform, Record<string, string[]>>> = {
  darwin: {
    iTerm: [],
    Ghostty: ['--args', '-e'],
    WezTerm: ['--args', 'start', '--'],
    kitty: ['--args'],
    Alacritty: ['--args', '-e'],
    Terminal: [],
  },
  win32: { wt: [], conhost: [] },
  linux: {
    'xdg-terminal-exec': [],
    ghostty: ['-e'],
    kitty: [],
    wezterm: ['start', '--'],
    alacritty: ['-e'],
    foot: [],
    ptyxis: ['--'],
    'gnome-terminal': ['--'],
    konsole: ['-e'],
    'xfce4-terminal': ['-x'],
    'x-terminal-emulator': ['-e'],
    xterm: ['-e'],
  },
};
const KNOWN = new Map(Object.entries(TERMINALS[process.platform] ?? {}));
const IS_MAC = process.platform === 'darwin';

export function installedTerminals(env: NodeJS.ProcessEnv): string[] {
  const folders = ['/Applications', '/System/Applications/Utilities', join(userHome(env), 'Applications')];
  const isInstalled = (name: string): boolean =>
    IS_MAC ? folders.some((folder) => existsSync(join(folder, `${name}.app`))) : findProgram(name, env) !== null;
  return [...KNOWN.keys()].filter(isInstalled);
}

/** `terminal` is a known one's name, or the path of a program that takes `-e COMMAND`. */
export async function openTerminal(
  terminal: string | null,
  command: ShellCommand,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const name = terminal ?? installedTerminals(env)[0];
  if (name === undefined)
    throw new RepriseError('no-terminal', 'No terminal was found. Choose one in Settings, or copy the command.');
  const args = [...(KNOWN.get(name) ?? (name.endsWith('.app') ? [] : ['-e'])), ...launcher(command)];
  const isApp = IS_MAC && (!isAbsolute(name) || name.endsWith('.app'));
  const child = isApp
    ? spawn('/usr/bin/open', [args[0] === '--args' ? '-na' : '-a', name, ...args], { env, stdio: 'ignore' })
    : spawn(name, args, { env, stdio: 'ignore', detached: true });
  await once(child, 'spawn').catch((error) => {
    throw new RepriseError(
      'no-terminal',
      `${name} could not be started: ${messageOf(error)}. Choose another terminal in Settings.`,
    );
  });
  child.unref();
}

/** Terminals each split and expand their arguments in their own way, so none is handed a path from a session. */
function launcher(command: ShellCommand): string[] {
  if (process.platform === 'win32') {
    return [
      'powershell',
      '-NoExit',
      '-EncodedCommand',
      Buffer.from(formatCommand(command), 'utf16le').toString('base64'),
    ];
  }
  const script = join(mkdtempSync(join(tmpdir(), 'reprise-')), 'resume.command');
  const lines = ['#!/bin/sh', 'rm -r -- "$(dirname -- "$0")"', formatCommand(command), 'exec "${SHELL:-/bin/sh}"'];
  writeFileSync(script, `${lines.join('\n')}\n`, { mode: 0o700 });
  return [script];
}
